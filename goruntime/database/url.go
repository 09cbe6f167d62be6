package database

import (
	"errors"
	"net/url"
	"strings"
)

// These errors never repeat the URL: in one that cannot be parsed, any part may be the password.
var (
	errScheme = errors.New("the database URL must be sqlite:PATH or postgres://USER:PASSWORD@HOST:PORT/DATABASE")
	errSyntax = errors.New("the database URL is not valid; write characters such as @, /, ? and # in a password as %40, %2F, %3F and %23")
)

// CheckURL reports what is wrong with the form of a database URL. It reaches no database.
func CheckURL(address string) error {
	_, err := displayName(address)
	return err
}

// SQLitePath returns the file that a URL names, if it is one of SQLite.
func SQLitePath(address string) (path string, ok bool) {
	path, ok = strings.CutPrefix(address, "sqlite:")
	return strings.TrimPrefix(path, "//"), ok
}

// displayName returns the URL without its password or parameters.
func displayName(address string) (string, error) {
	if path, ok := SQLitePath(address); ok && path != "" {
		return address, nil
	}
	scheme, rest, _ := strings.Cut(address, "://")
	if scheme != "postgres" && scheme != "postgresql" || scheme == address {
		return "", errScheme
	}
	authority, tail := rest, ""
	if end := strings.IndexAny(rest, "/?"); end >= 0 {
		authority, tail = rest[:end], rest[end:]
	}
	parsed, err := url.Parse(address)
	if err != nil || strings.Contains(tail, "@") || strings.Contains(rest, "#") {
		return "", errSyntax
	}
	if at := strings.LastIndex(authority, "@"); at >= 0 {
		user, _, _ := strings.Cut(authority[:at], ":")
		authority = user + authority[at:]
	}
	return scheme + "://" + authority + parsed.EscapedPath(), nil
}
