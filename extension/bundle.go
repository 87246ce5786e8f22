package extension

import (
	"fmt"
	"path"
	"strconv"

	"github.com/evanw/esbuild/pkg/api"
)

func bundle(entry string) ([]byte, error) {
	result := api.Build(api.BuildOptions{
		EntryPoints: []string{entry},
		Bundle:      true,
		Format:      api.FormatIIFE,
		Target:      api.ES2023,
		Charset:     api.CharsetUTF8,
		Define:      map[string]string{"BUILD": strconv.Quote(Build())},
		Plugins:     []api.Plugin{{Name: "embedded", Setup: readEmbedded}},
	})
	if len(result.Errors) > 0 {
		messages := api.FormatMessages(result.Errors, api.FormatMessagesOptions{Kind: api.ErrorMessage})
		return nil, fmt.Errorf("bundling %s: %s", entry, messages[0])
	}
	return result.OutputFiles[0].Contents, nil
}

// readEmbedded makes esbuild read the embedded source instead of the disk.
func readEmbedded(build api.PluginBuild) {
	build.OnResolve(api.OnResolveOptions{Filter: ".*"}, func(args api.OnResolveArgs) (api.OnResolveResult, error) {
		name := args.Path
		if args.Kind != api.ResolveEntryPoint {
			name = path.Join(path.Dir(args.Importer), name) + ".ts"
		}
		return api.OnResolveResult{Path: name, Namespace: sourceRoot}, nil
	})
	build.OnLoad(api.OnLoadOptions{Filter: ".*"}, func(args api.OnLoadArgs) (api.OnLoadResult, error) {
		content, err := embedded.ReadFile(path.Join(sourceRoot, args.Path))
		return api.OnLoadResult{Contents: new(string(content)), Loader: api.LoaderTS}, err
	})
}
