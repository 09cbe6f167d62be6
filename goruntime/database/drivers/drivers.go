// Package drivers connects package database to SQLite and PostgreSQL, in pure Go.
package drivers

import (
	"context"

	"github.com/cqlgen/cqlgen/goruntime/database"
)

// Open connects to sqlite:PATH or postgres://…. It tells warn whenever the connection is lost.
func Open(ctx context.Context, address string, warn func(message string)) (*database.DB, error) {
	if _, ok := database.SQLitePath(address); ok {
		return database.Open(ctx, address, sqliteDriver{}, warn)
	}
	return database.Open(ctx, address, postgresDriver{}, warn)
}
