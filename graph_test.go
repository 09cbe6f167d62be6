package cqlgen_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/cqlgen/cqlgen/graph"
	"github.com/cqlgen/cqlgen/internal/verify"
)

func readers(n *graph.Node) []string {
	var ports []string
	for _, port := range n.Readers {
		ports = append(ports, fmt.Sprint(port.Node.ID, ":", port.Input))
	}
	return ports
}

func TestReadersFollowTheProgramAndNodesTheirRank(t *testing.T) {
	g := mustCompile(t, `CREATE STREAMSCHEMA s WITH a INT, ts BIGINT  CREATE STREAMSCHEMA later WITH a INT, ts BIGINT
		INSERT INTO first SELECT * FROM s, later
		INSERT INTO pairs SELECT x.a FROM s x, s y WHERE x.a = y.a AND y.a > 0 OR x.a > 9 AND x.ts = y.ts USING TIMEWINDOW WITH (5, 5)
		INSERT INTO later SELECT * FROM s
		INSERT INTO later SELECT * FROM s WHERE a > 0`)
	want := []string{"first:0", "pairs_join1:0", "pairs_right1:0", "pairs_left2:0", "pairs_join2:1", "later:0", "later_where:0"}
	if got := readers(g.Nodes[0]); !slices.Equal(got, want) {
		t.Errorf("the readers of s are %v, want %v", got, want)
	}
	var ranked []string
	for _, n := range g.Streams() {
		ranked = append(ranked, n.Stream)
	}
	if want := []string{"s", "pairs", "later", "first"}; !slices.Equal(ranked, want) {
		t.Errorf("the streams rank as %v, want %v", ranked, want)
	}
}

func TestSourcesKnowWhatLiesDownstream(t *testing.T) {
	g := mustCompile(t, `CREATE STREAMSCHEMA timed WITH a INT, b INT, c INT, time BIGINT
		CREATE STREAMSCHEMA counted WITH a INT, ts BIGINT, timestamp VARCHAR
		CREATE STREAMSCHEMA plain WITH a INT
		INSERT INTO wide SELECT a, b, c * c AS may_overflow FROM timed
		SELECT max(a) FROM wide USING TIMEWINDOW WITH (5, 5)
		INSERT INTO threes SELECT count(*) AS n FROM counted [3]
		SELECT max(n) FROM threes USING TIMEWINDOW WITH (5, 5)
		SELECT * FROM plain`)
	for i, want := range []string{
		"clock 0, time 3, needs true, late true, unused [false true false false]",
		"clock 1, time 1, needs true, late false, unused [true false true]",
		"clock 2, time -1, needs false, late false, unused [false]",
	} {
		n := g.Nodes[i]
		s := n.Op.(*graph.Source)
		got := fmt.Sprintf("clock %d, time %d, needs %t, late %t, unused %v", n.Clock, s.TimeColumn, s.NeedsTime, s.ReportsLate, s.Unused)
		if got != want {
			t.Errorf("%s has %s, want %s", n.ID, got, want)
		}
	}
}

func TestStreamsKeepTheirNamesAsIDs(t *testing.T) {
	g := mustCompile(t, `CREATE STREAMSCHEMA s WITH a INT
		INSERT INTO out SELECT a + 1 AS a FROM s WHERE a > 0
		INSERT INTO OUT_WHERE SELECT * FROM s`)
	if got, want := readers(g.Nodes[0]), []string{"out_where_2:0", "OUT_WHERE:0"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestVerifyFindsBrokenGraphs(t *testing.T) {
	for name, damage := range map[string]func(source, filter, output *graph.Node){
		"a repeated ID":  func(source, filter, _ *graph.Node) { filter.ID = "S" },
		"a lost reader":  func(source, _, _ *graph.Node) { source.Readers = nil },
		"a second clock": func(_, filter, _ *graph.Node) { filter.Clock = 1 },
		"a copied schema": func(_, filter, _ *graph.Node) {
			filter.Schema = &graph.Schema{Name: filter.ID, Columns: filter.Schema.Columns}
		},
		"a false NOT NULL": func(_, _, output *graph.Node) { output.Schema.Columns[0].Type.NotNull = true },
	} {
		g := mustCompile(t, "CREATE STREAMSCHEMA s WITH a INT SELECT a + 1 FROM s WHERE a > 0")
		damage(g.Nodes[0], g.Nodes[1], g.Nodes[2])
		if verify.Graph(g) == nil {
			t.Errorf("%s went unnoticed", name)
		}
	}
}
