package testcase

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cqlgen/cqlgen/graph"
)

// databaseFlags makes the case's own database. A case never falls back on CQLGEN_DB, which may
// name one that matters. The run fills it, since SQLite would be a fifth of the time that the command takes to build.
func databaseFlags(g *graph.Graph, dir, work string) ([]string, error) {
	if !slices.ContainsFunc(g.Nodes, usesDatabase) {
		return nil, nil
	}
	script, err := os.ReadFile(filepath.Join(dir, "db.sql"))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	database, filler := filepath.Join(work, "case.db"), filepath.Join(work, "db.sql")
	statements := "PRAGMA synchronous = OFF;\n" + strings.TrimPrefix(string(script), byteOrderMark)
	err = errors.Join(os.WriteFile(database, nil, 0o600), os.WriteFile(filler, []byte(statements), 0o600))
	return []string{"--db", "sqlite:" + database, "--db-script", filler}, err
}

func usesDatabase(n *graph.Node) bool {
	switch n.Op.(type) {
	case *graph.ReadSQL, *graph.WriteSQL:
		return true
	default:
		return false
	}
}
