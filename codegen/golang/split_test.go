package golang

import (
	"regexp"
	"strings"
	"testing"

	"github.com/cqlgen/cqlgen/codegen"
)

var splitting = regexp.MustCompile(`SplitBy\w+|DealtBy\(.*\)`)

func splitsIn(files []codegen.File) string {
	return strings.Join(splitting.FindAllString(string(files[0].Content), -1), " ")
}

func TestWhatCoresShare(t *testing.T) {
	const inputs = `CREATE STREAMSCHEMA s WITH k VARCHAR, g INTEGER, n INTEGER, ts BIGINT
		CREATE STREAMSCHEMA u WITH k VARCHAR, g INTEGER, n INTEGER, ts BIGINT
	`
	const window = " [RANGE 2 SECONDS SLIDE 1 SECOND] "
	for _, c := range []struct{ name, query, want string }{
		{"no state", "SELECT k, n + 1 AS m FROM s WHERE g > 0", "SplitByBatch"},
		{"no key", "SELECT sum(n) AS m FROM s" + window, ""},
		{"a computed key", "INSERT INTO a SELECT upper(k) AS c, n FROM s SELECT sum(n) AS m FROM a" + window + "GROUP BY c", "SplitByKey DealtBy(1, 0)"},
		{"a key that can overflow", "INSERT INTO a SELECT g + 1 AS c, n FROM s SELECT sum(n) AS m FROM a" + window + "GROUP BY c", ""},
		{"a shared key", "INSERT INTO a SELECT k, g, sum(n) AS m FROM s" + window + "GROUP BY k, g SELECT max(m) AS m FROM a" + window + "GROUP BY g",
			"SplitByKey DealtBy(2, 1) DealtBy(1, 0)"},
		{"an aggregate as a key", "INSERT INTO a SELECT k, max(g) AS g FROM s" + window + "GROUP BY k SELECT count(*) AS m FROM a" + window + "GROUP BY g", ""},
		{"two keys", "SELECT sum(n) AS m FROM s" + window + "GROUP BY k SELECT sum(n) AS m FROM s" + window + "GROUP BY g", ""},
		{"a join", "SELECT s.n FROM s, u WHERE s.g == u.n USING TIMEWINDOW WITH (1, 1)", "SplitByKey DealtBy(1, 0)"},
		{"a stream joined to itself by two columns", "SELECT a.k FROM s AS a, s AS b WHERE a.g == b.n USING TIMEWINDOW WITH (1, 1)", ""},
		{"rows that leave by a timer", "SELECT k, sum(n) AS m FROM s [RANGE 1 SECOND] GROUP BY k", ""},
	} {
		if got := splitsIn(generate(t, "q.cql", inputs+c.query, codegen.Options{})); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
	if got := splitsIn(generate(t, "q.sql", "CREATE TABLE s (n INT); SELECT n, NOW() AS t FROM s;", codegen.Options{})); got != "" {
		t.Errorf("a query that reads the wall clock has %s", got)
	}
}

func TestTheWorkloadsAreSplit(t *testing.T) {
	for _, name := range []string{"filter.cql", "billing.cql", "count.cql", "join.cql", "rolling.cql", "pattern.siddhi"} {
		if splitsIn(generateFile(t, "../../bench/queries/"+name, codegen.Options{})) == "" {
			t.Errorf("%s is not split", name)
		}
	}
}

// Otherwise the test that kills that query would run it on one core.
func TestCheckpointsCanRegroupTheQueryThatIsKilled(t *testing.T) {
	source := string(generateFile(t, "../../test/recovery/testdata/cores.cql", codegen.Options{})[0].Content)
	if saved, dealt := strings.Count(source, "e.Checkpoint("), strings.Count(source, "e.DealtBy("); dealt == 0 || dealt != saved {
		t.Errorf("%d of %d operators can be regrouped", dealt, saved)
	}
}
