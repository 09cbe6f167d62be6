package run

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"

	"github.com/cqlgen/cqlgen/goruntime/connector"
	"github.com/cqlgen/cqlgen/goruntime/database"
	"github.com/cqlgen/cqlgen/goruntime/flags"
)

// planDatabases decides where each statement runs. The run's own database takes the place of any that the script names.
func (r *runner) planDatabases(declared string) error {
	for _, s := range r.program.Statements {
		url := cmp.Or(r.given.Text(flags.DB), os.Getenv(database.Variable), s.Query.Database, declared)
		if url == "" {
			return errNoDatabase
		}
		url, err := connector.ExpandDatabase(url)
		if err != nil {
			return usageError{fmt.Errorf("the database: %w", err)}
		}
		if err := database.CheckURL(url); err != nil {
			return usageError{err}
		}
		r.databases = append(r.databases, url)
	}
	return nil
}

// prepareStatements makes one connection to each database.
func (r *runner) prepareStatements(program Program) (err error) {
	for i, s := range r.program.Statements {
		url := r.databases[i]
		if r.connections[url] == nil {
			if err := r.runScript(program, url); err != nil {
				return err
			}
			db, err := program.OpenDatabase(r.interrupted, url, r.warn)
			if err != nil {
				return err
			}
			r.connections[url] = db
			r.atExit.add(func() { _ = db.Close() }) // Every statement has been committed by then.
		}
		if path, isFile := database.SQLitePath(url); isFile {
			r.protect(path)
		}
		if s.Prepared, err = r.connections[url].Prepare(r.program.Context, s.Query); err != nil {
			return err
		}
	}
	return nil
}

// runScript uses a connection of its own, so that the script's settings do not reach the query.
func (r *runner) runScript(program Program, url string) error {
	if !r.given.Has(flags.DBScript) {
		return nil
	}
	path := r.given.Text(flags.DBScript)
	script, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	db, err := program.OpenDatabase(r.interrupted, url, r.warn)
	if err != nil {
		return err
	}
	if err := cmp.Or(db.RunScript(r.interrupted, string(script)), db.Close()); err != nil {
		return fmt.Errorf("%s: %w", filepath.Base(path), err)
	}
	return nil
}
