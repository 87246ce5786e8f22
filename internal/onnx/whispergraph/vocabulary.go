package whispergraph

import (
	"errors"
	"os"
	"path/filepath"
)

// A Vocabulary holds the bytes of each text token. A token may be part of a
// UTF-8 sequence.
type Vocabulary [][]byte

// ReadVocabulary reads the vocabulary of the model in dir.
func ReadVocabulary(dir string) (Vocabulary, error) {
	data, err := os.ReadFile(filepath.Join(dir, tokensFile))
	if err != nil {
		return nil, err
	}
	var v Vocabulary
	for len(data) > 0 {
		end := 1 + int(data[0])
		if end > len(data) {
			return nil, errors.New(tokensFile + " is cut short")
		}
		v, data = append(v, data[1:end]), data[end:]
	}
	return v, nil
}

// packVocabulary turns vocab.json into tokensFile: each token in order, as a
// length byte and its bytes.
func packVocabulary(ids map[string]int) ([]byte, error) {
	tokens := make([]string, len(ids))
	for token, id := range ids {
		if id < 0 || id >= len(tokens) || len(token) > 255 {
			return nil, errors.New("vocab.json is not Whisper's vocabulary")
		}
		tokens[id] = token
	}
	alphabet := byteAlphabet()
	var packed []byte
	for _, token := range tokens {
		letters := []rune(token)
		packed = append(packed, byte(len(letters)))
		for _, r := range letters {
			packed = append(packed, alphabet[r])
		}
	}
	return packed, nil
}

// byteAlphabet undoes the spelling of byte-level BPE, in which a visible
// Latin-1 byte stands for itself and the others are numbered from U+0100.
func byteAlphabet() map[rune]byte {
	alphabet, next := make(map[rune]byte), rune(0x100)
	for b := range rune(0x100) {
		if '!' <= b && b <= '~' || b >= '¡' && b != 0xad {
			alphabet[b] = byte(b)
		} else {
			alphabet[next] = byte(b)
			next++
		}
	}
	return alphabet
}
