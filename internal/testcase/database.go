package testcase

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	_ "modernc.org/sqlite" // Registers the driver.

	"github.com/cqlgen/cqlgen/graph"
)

// databaseFlags makes the case's own database. A case never falls back on CQLGEN_DB, which may
// name one that matters.
func databaseFlags(ctx context.Context, g *graph.Graph, dir, work string) ([]string, error) {
	if !slices.ContainsFunc(g.Nodes, usesDatabase) {
		return nil, nil
	}
	script, err := os.ReadFile(filepath.Join(dir, "db.sql"))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	path := filepath.Join(work, "case.db")
	if err := fillDatabase(ctx, path, strings.TrimPrefix(string(script), byteOrderMark)); err != nil {
		return nil, fmt.Errorf("db.sql: %w", err)
	}
	return []string{"--db", "sqlite:" + path}, nil
}

func usesDatabase(n *graph.Node) bool {
	switch n.Op.(type) {
	case *graph.ReadSQL, *graph.WriteSQL:
		return true
	default:
		return false
	}
}

func fillDatabase(ctx context.Context, path, script string) error {
	db, err := sql.Open("sqlite", path)
	if err != nil {
		return err
	}
	// Setting the version makes the file even if there is no script.
	_, err = db.ExecContext(ctx, "PRAGMA synchronous = OFF; PRAGMA user_version = 0;\n"+script)
	return errors.Join(err, db.Close())
}
