package producttest

// BuildIn builds the program into dir, for a benchmark that is a command and so has no [Main].
func BuildIn(dir string) error {
	buildDir = dir
	_, err := build()
	return err
}
