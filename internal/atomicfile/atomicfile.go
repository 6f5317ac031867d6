// Package atomicfile replaces files so that a reader sees the old content or
// the new, never a part.
package atomicfile

import (
	"crypto/rand"
	"errors"
	"os"
	"path/filepath"
)

// Write replaces path with data, creating its folder if need be. It survives
// a killed process; it does not sync, so it is for files that can be made again.
func Write(path string, data []byte) error {
	return replace(path, func(tmp string) error { return os.WriteFile(tmp, data, 0o666) })
}

// WriteSynced is [Write] for a file that must also survive a power cut.
func WriteSynced(path string, data []byte) error {
	defer syncDir(filepath.Dir(path))
	return replace(path, func(tmp string) error { return Append(tmp, data) })
}

func replace(path string, write func(tmp string) error) error {
	dir := filepath.Dir(path)
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	tmp := filepath.Join(dir, "."+rand.Text()+".tmp")
	err := write(tmp)
	if err == nil {
		err = os.Rename(tmp, path)
	}
	if err != nil {
		os.Remove(tmp)
		if pe, ok := errors.AsType[*os.PathError](err); ok {
			err = pe
		}
		return &os.PathError{Op: "write", Path: path, Err: errors.Unwrap(err)}
	}
	return nil
}
