package drivers

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"modernc.org/sqlite"

	"github.com/cqlgen/cqlgen/goruntime/database"
)

type sqliteDriver struct{}

func (sqliteDriver) Pool(address string) (*sql.DB, error) {
	path, _ := database.SQLitePath(address)
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return nil, errors.New("there is no such file")
	}
	absolute, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	file := url.URL{
		Scheme:   "file",
		Path:     "/" + strings.TrimPrefix(filepath.ToSlash(absolute), "/"),
		RawQuery: fmt.Sprintf("mode=rw&_pragma=busy_timeout(%d)", database.Patience.Milliseconds()),
	}
	return sql.Open("sqlite", file.String())
}

func (sqliteDriver) Describe(_ context.Context, conn any, statement string) ([]string, error) {
	describer, ok := conn.(interface {
		ColumnInfo(query string) ([]sqlite.ColumnInfo, error)
	})
	if !ok {
		return nil, fmt.Errorf("%T is not a connection to SQLite", conn)
	}
	columns, err := describer.ColumnInfo(statement)
	names := make([]string, len(columns))
	for i, column := range columns {
		names[i] = column.Name
	}
	return names, err
}

// sqliteWrapping matches what the driver puts around SQLite's own message.
var sqliteWrapping = regexp.MustCompile(`^(SQL logic error|constraint failed): | \(\d+\)( \(SQLITE_BUSY\))?$`)

func (sqliteDriver) Cause(err error) string { return sqliteWrapping.ReplaceAllString(err.Error(), "") }
