package cqlgen_test

import (
	"strings"
	"testing"

	"github.com/cqlgen/cqlgen"
)

func TestAJoinCannotAggregateAClock(t *testing.T) {
	const join = "define stream A (k int);\ndefine stream B (k int);\nfrom A#window.length(2) join B#window.length(2) select "
	g, diagnostics := cqlgen.Compile("q.siddhi", []byte(join+"sum(eventTimestamp()) as s insert into O;"))
	if g != nil || len(diagnostics) != 1 || diagnostics[0].Line != 3 || !strings.Contains(diagnostics[0].Message, "not supported") {
		t.Errorf("a clock in an aggregate gives %v", diagnostics)
	}
	if g, diagnostics := cqlgen.Compile("q.siddhi", []byte(join+"count() as n, eventTimestamp() as t insert into O;")); g == nil {
		t.Errorf("a clock beside an aggregate gives %v", diagnostics)
	}
}
