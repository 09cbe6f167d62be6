package cqlgen_test

import (
	"strings"
	"testing"

	"github.com/cqlgen/cqlgen/internal/explain"
)

func TestKeywordsOfStreamCQLStayNames(t *testing.T) {
	words := strings.Fields(`active add application asc combine comment datasource drop file force function get if input
		limit load now operator order output partition path properties query schema set show sink sort source submit
		today trigger week within without worker zone`)
	for _, word := range words {
		mustCompile(t, strings.ReplaceAll(`CREATE STREAMSCHEMA # WITH n INT, # INT
			SELECT n, # - 1, # FROM # WHERE # > #.n
			INSERT INTO other SELECT n AS # FROM # AS #;`, "#", word))
	}
}

func TestApplicationStatementsOnlyNameTheGraph(t *testing.T) {
	const query = "CREATE INPUT STREAM s (n INT) SELECT n FROM s\n"
	g := mustCompile(t, query+`SET a.group = 1 GET 'a.group' SHOW APPLICATIONS SHOW APPLICATIONS 'b*'
		SHOW FUNCTIONS EXTENDED abs DROP APPLICATION IF EXISTS b ACTIVE APPLICATION b DEACTIVE APPLICATION b
		REBALANCE APPLICATION b SET WORKER 2 EXPLAIN APPLICATION b 'b.xml' SUBMIT APPLICATION FORCE 7_Days`)
	if g.Name != "7_Days" {
		t.Errorf("got the name %q", g.Name)
	}
	if got, want := explain.Text(g), explain.Text(mustCompile(t, query)); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestWhereAMultiInsertEnds(t *testing.T) {
	const start = "CREATE INPUT STREAM s (n INT) CREATE INPUT STREAM t (m INT)\nFROM s INSERT INTO a SELECT n "
	for rest, compiles := range map[string]bool{
		"INSERT INTO b SELECT n":                               true,
		"; INSERT INTO b SELECT n":                             false,
		"PARALLEL 2 INSERT INTO b SELECT n":                    false,
		"PARALLEL 2 FROM t INSERT INTO b SELECT m":             true,
		"INSERT INTO b SELECT m FROM t":                        true,
		"INSERT INTO b SELECT m FROM t INSERT INTO c SELECT n": false,
	} {
		if g, diagnostics := compile(t, start+rest); (g != nil) != compiles {
			t.Errorf("%s: want success: %t, got:\n%s", rest, compiles, diagnostics)
		}
	}
}

func TestNestingOfSubQueries(t *testing.T) {
	nest := func(n int) string {
		return twoStreams + strings.Repeat("SELECT a FROM (", n) + "SELECT a FROM s0" + strings.Repeat(")", n)
	}
	mustCompile(t, nest(150))
	if _, diagnostics := compile(t, nest(5000)); len(diagnostics) != 1 || !strings.Contains(diagnostics[0].Message, "200 levels") {
		t.Errorf("want one error about nesting, got:\n%s", diagnostics)
	}
}

func TestEscapesOfStreamCQL(t *testing.T) {
	plan := func(literal string) string {
		return explain.Text(mustCompile(t, "CREATE INPUT STREAM s (n INT) SELECT "+literal+" AS t FROM s"))
	}
	if got, want := plan(`'\101\001\0\Z\|\%\''`), plan(`"A\u0001\u0000\u001A|\\%'"`); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
