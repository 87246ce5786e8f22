package install

import winreg "golang.org/x/sys/windows/registry"

type currentUser struct{}

func userRegistry() registry { return currentUser{} }

func (currentUser) get(path string) (string, error) {
	key, err := winreg.OpenKey(winreg.CURRENT_USER, path, winreg.QUERY_VALUE)
	if err != nil {
		return "", err
	}
	defer key.Close()
	value, _, err := key.GetStringValue("")
	return value, err
}

func (currentUser) set(path, value string) error {
	key, _, err := winreg.CreateKey(winreg.CURRENT_USER, path, winreg.SET_VALUE)
	if err != nil {
		return err
	}
	defer key.Close()
	return key.SetStringValue("", value)
}

func (currentUser) remove(path string) error { return winreg.DeleteKey(winreg.CURRENT_USER, path) }
