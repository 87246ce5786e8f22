package assets

import "testing"

// InstalledRuntime returns a real library. A test outside this package sets
// it, since the package that knows where one is imports this one.
var InstalledRuntime func(testing.TB) string
