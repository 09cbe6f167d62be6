// Package database runs the statements of ON SQL clauses on SQLite and PostgreSQL. It agrees with
// the Java package cqlgen.runtime.database. Its errors are complete messages and hold no password.
//
// The drivers are in package drivers, so that a program without ON SQL does not carry them.
package database

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"time"
)

// Patience is how long a run waits for a database that is lost or locked.
const Patience = 30 * time.Second

const retryPause = 250 * time.Millisecond

// Driver is what database/sql leaves to each kind of database.
type Driver interface {
	// Pool returns a source of connections to the database at a URL.
	Pool(address string) (*sql.DB, error)
	// Describe checks a statement without running it, and returns the names of its reply's columns.
	// The connection is the driver's own, from [sql.Conn.Raw].
	Describe(ctx context.Context, conn any, statement string) ([]string, error)
	// Cause words an error of the driver for the user.
	Cause(err error) string
}

// DB is one connection, which is made again if it is lost. Only one goroutine may use it at a time.
type DB struct {
	name     string
	isServer bool
	driver   Driver
	warn     func(message string)
	patience time.Duration
	pool     *sql.DB
	conn     *sql.Conn
	// prepared holds the statements of conn, by their text.
	prepared map[string]*sql.Stmt
}

// Open connects to a database. It tells warn whenever the connection is lost.
func Open(ctx context.Context, address string, driver Driver, warn func(message string)) (*DB, error) {
	name, err := displayName(address)
	if err != nil {
		return nil, err
	}
	_, isFile := SQLitePath(address)
	db := &DB{name: name, isServer: !isFile, driver: driver, warn: warn, patience: Patience}
	if db.pool, err = driver.Pool(address); err == nil {
		// A lost connection must not come back from the pool.
		db.pool.SetMaxIdleConns(0)
		if err = db.connect(ctx); err == nil {
			return db, nil
		}
		_ = db.pool.Close()
	}
	return nil, fmt.Errorf("cannot open the database %s: %s", name, driver.Cause(err))
}

// Close ends the connection.
func (db *DB) Close() error {
	db.disconnect()
	return db.pool.Close()
}

func (db *DB) connect(ctx context.Context) error {
	conn, err := db.pool.Conn(ctx)
	if err != nil {
		return err
	}
	db.conn, db.prepared = conn, map[string]*sql.Stmt{}
	// SQLite does not look into its file until it must.
	first := "SELECT count(*) FROM sqlite_master"
	if db.isServer {
		first = "SET TIME ZONE 'UTC'"
	}
	if _, err = conn.ExecContext(ctx, first); err != nil {
		db.disconnect()
	}
	return err
}

// disconnect ignores errors: every write has been committed or given up by now.
func (db *DB) disconnect() {
	for _, statement := range db.prepared {
		_ = statement.Close()
	}
	if db.conn != nil {
		_ = db.conn.Close()
	}
	db.conn, db.prepared = nil, nil
}

func (db *DB) statement(ctx context.Context, text string) (*sql.Stmt, error) {
	if statement, ok := db.prepared[text]; ok {
		return statement, nil
	}
	statement, err := db.conn.PrepareContext(ctx, text)
	if err == nil {
		db.prepared[text] = statement
	}
	return statement, err
}

var errLost = errors.New("lost the database")

// persist calls attempt until it ends with the connection still up, or patience runs out.
func (db *DB) persist(ctx context.Context, attempt func() error) error {
	var deadline time.Time
	for {
		var err error
		if db.conn == nil {
			err = db.connect(ctx)
		}
		if err == nil {
			if err = attempt(); err == nil || !db.isLost(ctx, err) {
				return err
			}
			db.disconnect()
		}
		if deadline.IsZero() {
			deadline = time.Now().Add(db.patience)
			db.warn(fmt.Sprintf("lost the database %s; trying again for %.0f s", db.name, db.patience.Seconds()))
		} else if time.Now().After(deadline) {
			return fmt.Errorf("%w %s, and it did not come back in %.0f s: %s",
				errLost, db.name, db.patience.Seconds(), db.driver.Cause(err))
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(retryPause):
		}
	}
}

func (db *DB) isLost(ctx context.Context, cause error) bool {
	if !db.isServer || ctx.Err() != nil {
		return false
	}
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	return errors.Is(cause, errStillCommitting) || db.conn.PingContext(ctx) != nil
}
