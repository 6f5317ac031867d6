// Package sample embeds a small synthetic benchmark in the v4 format: every
// category, and made-up runs with right and wrong replies. They are no model's
// results, and one row has defective gold on purpose.
package sample

import (
	"embed"
	"io/fs"
)

//go:embed data results
var files embed.FS

// Data holds the question and gold files. It must be loaded as custom.
func Data() fs.FS { return sub("data") }

// Results holds a folder for each run: sample-prompt, sample-fc, and
// sample-fc-faulty-server, whose server drops calls and leaks them as text.
func Results() fs.FS { return sub("results") }

func sub(dir string) fs.FS {
	fsys, _ := fs.Sub(files, dir) // fails only on an invalid name
	return fsys
}
