package database

import (
	"context"
	"errors"
)

// RunScript runs any number of statements, in no transaction but their own.
func (db *DB) RunScript(ctx context.Context, script string) error {
	if _, err := db.conn.ExecContext(ctx, script); err != nil {
		return errors.New(db.driver.Cause(err))
	}
	return nil
}
