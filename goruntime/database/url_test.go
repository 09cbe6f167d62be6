package database

import (
	"strings"
	"testing"

	"github.com/cqlgen/cqlgen/internal/vectors"
)

func TestURLsAreShownWithoutTheirPassword(t *testing.T) {
	for _, fields := range vectors.Table(t, "../../testdata/vectors/database-urls.txt") {
		got, err := displayName(fields[0])
		if err != nil {
			got = "!" + err.Error()
		}
		if !strings.HasPrefix(got, fields[1]) || strings.Contains(got, "hun") {
			t.Errorf("%q: got %s", fields, got)
		}
	}
}
