package browsers

import (
	"path/filepath"
	"strings"
	"syscall"

	"golang.org/x/sys/windows"
	"golang.org/x/sys/windows/registry"
)

// detached puts a process out of reach of Ctrl+C and of the console closing.
func detached() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: windows.DETACHED_PROCESS | windows.CREATE_NEW_PROCESS_GROUP}
}

// inUse reports whether a browser runs on a user data folder. Windows deletes
// this file when the browser ends, even by a crash.
func inUse(dir string) bool { return exists(filepath.Join(dir, "lockfile")) }

// registeredHandler returns the ProgId that opens https addresses. That of a
// packaged app such as Arc is a hash, so the app's id stands in for it.
func registeredHandler() string {
	const choice = `Software\Microsoft\Windows\Shell\Associations\UrlAssociations\https\UserChoice`
	id := registryString(registry.CURRENT_USER, choice, "ProgId")
	if strings.HasPrefix(id, "AppX") {
		return registryString(registry.CLASSES_ROOT, id+`\Application`, "AppUserModelID")
	}
	return id
}

// registryString returns "" for a value that cannot be read.
func registryString(root registry.Key, path, name string) string {
	key, err := registry.OpenKey(root, path, registry.QUERY_VALUE)
	if err != nil {
		return ""
	}
	defer key.Close()
	value, _, _ := key.GetStringValue(name)
	return value
}
