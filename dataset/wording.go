package dataset

import (
	"encoding/json"
	"fmt"
)

const wordingFile = "wording.json"

// buildWording returns wording.json, cut from the pinned files that read returns.
func (s source) buildWording(read func(name string) ([]byte, error)) ([]byte, error) {
	var entries map[string][]json.RawMessage
	if err := json.Unmarshal(s.Wording, &entries); err != nil {
		return nil, err
	}
	files, texts := map[string][]byte{}, map[string]string{}
	for key, parts := range entries {
		for _, part := range parts {
			var literal string
			if json.Unmarshal(part, &literal) == nil {
				texts[key] += literal
				continue
			}
			var span struct {
				File           string
				Offset, Length int
			}
			err := json.Unmarshal(part, &span)
			if err == nil && files[span.File] == nil {
				files[span.File], err = read(span.File)
			}
			if err != nil {
				return nil, err
			}
			if span.Offset+span.Length > len(files[span.File]) {
				return nil, fmt.Errorf("%s is too short to hold the wording", span.File)
			}
			texts[key] += string(files[span.File][span.Offset:][:span.Length])
		}
	}
	return json.MarshalIndent(texts, "", " ")
}
