package assets

// A repository is one revision of a model on Hugging Face.
type repository struct{ name, revision string }

var piperVoices = repository{"rhasspy/piper-voices", "787e2bde51f316fdd6727dbe37b765f37c766413"}

// voiceIndex lists every voice, with sizes and MD5 digests.
var voiceIndex = file{piperVoices, "voices.json", 264273, "d842a182959bdff6014a726b25e4b9dc882ed745ca5419b33bfb3b80007fcde4"}

// pinned is the catalog.
var pinned = []Model{
	whisperModel("tiny", "169d4a4341b33bc18d8881c4b69c2e104e1cc0af",
		151061672, "7ebd0e69e78190ffe1438491fa05cc1f5c1aa3a4c4db3bc1723adbb551ea2395",
		3747, "a5d5325911f16e74001a72fa13d6e208eee51548f994646de1f4b4cc8b35b512"),
	whisperModel("base", "e37978b90ca9030d5170a5c07aadb050351a65bb",
		290403936, "07cadb9f25677c8d50df603e66a98fbd842cce45047139baeb16e6219a1e807b",
		3807, "444b3f636d2fff89dd9ecf549e2a085b61f7ff0fa0246d4628bac6a3b8cc9ba4"),
	whisperModel("small", "973afd24965f72e36ca33b3055d56a652f456b4d",
		966995080, "1d7734884874f1a1513ed9aa760a4f8e97aaa02fd6d93a3a85d27b2ae9ca596b",
		3868, "71565b8ef50d0bf7a1193ed4bbed195b94e70c18894d81bba2f1233dcec3ab53"),

	publicDomainVoice("en_US-john-medium",
		63531379, "789c6c875726e627ddee93d51d8727859abe9c091c3d141591f4b83c2072e988",
		4965, "af60f177b6b550f3d7a302720c0fb89e7f94a82b5dca464775ef63b1c69ba09a"),
	publicDomainVoice("en_US-ljspeech-medium",
		63531379, "6f52a751e2349abe7a76735eb09dc1875298c77ea2342ffd2fef79ff81b87f22",
		4972, "141d612cc0a95ed7efc1ca936b845c2364967f2e9217c5dbfcf69fc4d6c65860"),
	publicDomainVoice("en_GB-cori-high",
		114219352, "470b4dd634c98f8a4850d7626ffc3dfc90774628eeef6605a6dd8f88f30a5903",
		4963, "9e7fb5b5671612c22f3c81cbe46c1ae87b031a4632bcb509e499dad6f1e2adec"),
}

func whisperModel(size, revision string, weightsSize int64, weightsSum string, configSize int64, configSum string) Model {
	repo := repository{"openai/whisper-" + size, revision}
	return Model{Name: size, Kind: Whisper, Licence: "MIT", files: []file{
		{repo, "vocab.json", 835550, "8f680bba319e01a653d2e8a5dbc17a9157179e0576e6ce74ce0c06356c6e24f9"},
		{repo, "generation_config.json", configSize, configSum},
		{repo, "model.safetensors", weightsSize, weightsSum},
	}}
}

func publicDomainVoice(name string, modelSize int64, modelSum string, configSize int64, configSum string) Model {
	m, _ := namedVoice(name)
	m.Licence = "Public domain"
	config, model := &m.files[0], &m.files[1]
	config.size, config.digest = configSize, configSum
	model.size, model.digest = modelSize, modelSum
	return m
}

// wheels holds ONNX Runtime's own package for each GOOS-GOARCH.
var wheels = map[string]wheel{
	"linux-amd64": {
		"1.32.0", "manylinux_2_28_x86_64",
		27780211, "99e1074c4b2197accd5073052a465361be17b89c093b8ffb6e6bd8f986c52df8",
		"libonnxruntime.so.1.32.0", 34824680, "6c1585d1bbf45b0712ea4a21b705c5fcb4ba04ff2e30f1fbf81a49faf658638f",
	},
	"linux-arm64": {
		"1.32.0", "manylinux_2_28_aarch64",
		23196724, "e36c187006e7a7c8b8d6d57f1a209dd63f52430dca6c282b177718ad6b841054",
		"libonnxruntime.so.1.32.0", 27165936, "49852228a93995158b2a813d4df487d47a1b76b0eaa894507ef49e91b6d7954a",
	},
	"darwin-arm64": {
		"1.32.0", "macosx_14_0_arm64",
		22519308, "d52510bbbcc880c13b826f7d75cdf33ac5cf0bb864d960000fc29ce73f0cb83e",
		"libonnxruntime.1.32.0.dylib", 35272344, "fa585fabbea65b823b9a8f7e27d46aee3989d1be7e36b528203d3a1fd613aae7",
	},
	"darwin-amd64": {
		"1.23.2", "macosx_13_0_x86_64", // the last release for Intel Macs
		19157705, "218295a8acae83905f6f1aed8cacb8e3eb3bd7513a13fe4ba3b2664a19fc4a6b",
		"libonnxruntime.1.23.2.dylib", 30819512, "41e7960eccef34f60ca21d091d37bc97d0e70a0b4ce902babf5f795a76e1af74",
	},
	"windows-amd64": {
		"1.32.0", "win_amd64",
		16698767, "efe7456952c243a05a53d5b8732953625144642c2f3989094277f6217f0c0c40",
		"onnxruntime.dll", 22668640, "443c0065fcdba17618ddef05050308f4b471893c5c7da0337d6957c9073ad8a7",
	},
	"windows-arm64": {
		"1.32.0", "win_arm64",
		16030610, "64d394c69d561af3efd4d4f49dcac8f11d0ce135a20701c16d53b74056cd4cf8",
		"onnxruntime.dll", 20798776, "a5c1951a7d495fa0c22a0865fe36981fe67f9d5dc7ba3893c20fa7266dd1e994",
	},
}
