// Package project writes generated files to a folder that may also hold the user's own.
package project

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/cqlgen/cqlgen/codegen"
)

const (
	// manifestFile lists what was generated, since some files, such as go.sum, cannot hold the marker.
	manifestFile = ".cqlgen-files"
	// markerReach is how far into a file the marker may be.
	markerReach = 512
)

// Write puts files in dir, and removes the unchanged files of an earlier Write that are no longer
// among them. If a file that cqlgen did not generate is in the way, it changes nothing.
func Write(dir string, files []codegen.File) error {
	earlier, err := readManifest(dir)
	if err != nil {
		return err
	}
	files = append(files[:len(files):len(files)], manifest(files))
	if err := refuseForeign(dir, files, earlier); err != nil {
		return err
	}
	for _, file := range files {
		delete(earlier, file.Path)
	}
	// Removing comes first, as an old and a new name may differ only in case.
	if err := removeUnchanged(dir, earlier); err != nil {
		return err
	}
	for _, file := range files {
		path := filepath.Join(dir, file.Path)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(path, file.Content, 0o644); err != nil {
			return err
		}
	}
	return nil
}

func refuseForeign(dir string, files []codegen.File, earlier map[string]string) error {
	var foreign []string
	for _, file := range files {
		path := filepath.Join(dir, file.Path)
		present, err := os.ReadFile(path)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err != nil {
			return err
		}
		// Taking the marker out of a file is how a user adopts it.
		_, listed := earlier[file.Path]
		generated := hasMarker(present) || listed && !hasMarker(file.Content)
		if !generated && !bytes.Equal(present, file.Content) {
			foreign = append(foreign, path)
		}
	}
	if len(foreign) > 0 {
		return fmt.Errorf("will not overwrite what cqlgen did not generate: %s; move that away, or choose another folder",
			strings.Join(foreign, ", "))
	}
	return nil
}

func hasMarker(content []byte) bool {
	return bytes.Contains(content[:min(len(content), markerReach)], []byte(codegen.Marker))
}

func removeUnchanged(dir string, checksums map[string]string) error {
	for name, sum := range checksums {
		path := filepath.Join(dir, name)
		if present, err := os.ReadFile(path); err == nil && checksum(present) == sum {
			if err := os.Remove(path); err != nil {
				return err
			}
		}
	}
	return nil
}

func checksum(content []byte) string { return fmt.Sprintf("%x", sha256.Sum256(content)) }

func manifest(files []codegen.File) codegen.File {
	text := []byte("# " + codegen.Marker + ". DO NOT EDIT.\n")
	for _, file := range files {
		text = fmt.Appendf(text, "%s  %s\n", checksum(file.Content), file.Path)
	}
	return codegen.File{Path: manifestFile, Content: text}
}

// readManifest returns the checksum of each file that was generated in dir.
func readManifest(dir string) (map[string]string, error) {
	text, err := os.ReadFile(filepath.Join(dir, manifestFile))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	checksums := map[string]string{}
	for line := range strings.Lines(string(text)) {
		if sum, name, found := strings.Cut(strings.TrimSpace(line), "  "); found && filepath.IsLocal(name) {
			checksums[name] = sum
		}
	}
	return checksums, nil
}
