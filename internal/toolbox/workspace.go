package toolbox

import (
	"context"
	"fmt"
	"os"

	"github.com/voiceagent/voiceagent/internal/browsers"
	"github.com/voiceagent/voiceagent/internal/protocol"
	"github.com/voiceagent/voiceagent/internal/tools/workspace"
)

func (l *Local) locateWorkspace() (workspace.Place, error) {
	settings, err := l.home.Settings()
	if err != nil {
		return workspace.Place{}, err
	}
	path, err := l.home.Workspace(settings)
	return workspace.Place{Path: path, Quota: int64(settings.Int("workspace.quota_mb")) * 1e6}, err
}

// ShowWorkspace answers [protocol.WorkspaceShow].
func (l *Local) ShowWorkspace(ctx context.Context, request protocol.FolderRequest) (protocol.Folder, error) {
	place, err := l.locateWorkspace()
	if err != nil || !request.Open {
		return protocol.Folder{Path: place.Path}, err
	}
	if err := os.MkdirAll(place.Path, 0o700); err != nil {
		return protocol.Folder{}, fmt.Errorf("The folder cannot be made (%w). Choose another.", err)
	}
	if browsers.OpenFolder(ctx, place.Path) != nil {
		return protocol.Folder{}, fmt.Errorf("No file manager would start. Open %s yourself.", place.Path)
	}
	return protocol.Folder{Path: place.Path}, nil
}
