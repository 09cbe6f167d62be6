package launch

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"os"
	"path/filepath"

	"github.com/cqlgen/cqlgen/codegen"
)

// fileSet is some files, with a key that changes whenever they do.
type fileSet struct {
	files []codegen.File
	key   string
}

func newFileSet(files []codegen.File) *fileSet {
	var parts []string
	for _, file := range files {
		parts = append(parts, file.Path, string(file.Content))
	}
	return &fileSet{files: files, key: digest(parts...)}
}

func writeFiles(dir string, files []codegen.File) error {
	for _, file := range files {
		path := filepath.Join(dir, filepath.FromSlash(file.Path))
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(path, file.Content, 0o644); err != nil {
			return err
		}
	}
	return nil
}

// digest returns a key for a list of texts.
func digest(parts ...string) string {
	hash := sha256.New()
	for _, part := range parts {
		_, _ = fmt.Fprintf(hash, "%d:%s", len(part), part) // A hash takes every write.
	}
	return hex.EncodeToString(hash.Sum(nil)[:12])
}

// bundleKey identifies a build of programs, given what else it depends on.
func bundleKey(programs []*program, others ...string) string {
	for _, p := range programs {
		others = append(others, p.name)
	}
	return digest(others...)
}
