package install

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"github.com/voiceagent/voiceagent/internal/config"
	"github.com/voiceagent/voiceagent/internal/protocol"
)

// recordVersion is the format of a record. docs/formats.md says how to change it.
const recordVersion = 1

// A record is what installs have done that the home folder's files do not show.
type record struct {
	Version       int               `json:"version"`
	Host          string            `json:"host"` // tells a record from another program's install.json
	Env           map[string]string `json:"env,omitempty"`
	Runtime       string            `json:"runtime,omitempty"` // the name of the library that was copied to bin/
	Registrations []Registration    `json:"registrations"`
}

func (in installation) readRecord() (record, error) {
	content, err := os.ReadFile(in.recordFile())
	if err != nil {
		return record{}, err
	}
	if err := config.Home(in.home).RefuseNewer(filepath.Base(in.recordFile()), content, recordVersion); err != nil {
		return record{}, err
	}
	var r record
	if json.Unmarshal(content, &r) != nil || r.Host != protocol.HostName {
		return record{}, fmt.Errorf("%s is damaged. Run `voiceagent install` to write it again.", in.recordFile())
	}
	return r, nil
}

func (in installation) writeRecord(r record) error {
	r.Version, r.Host = recordVersion, protocol.HostName
	content, err := json.MarshalIndent(r, "", "  ")
	if err == nil {
		_, err = in.writeFile(in.recordFile(), append(content, '\n'), 0o600)
	}
	return err
}
