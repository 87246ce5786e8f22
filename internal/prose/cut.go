package prose

// CutAt splits text after n characters.
func CutAt(text string, n int) (before, after string) {
	for i := range text {
		if n--; n < 0 {
			return text[:i], text[i:]
		}
	}
	return text, ""
}
