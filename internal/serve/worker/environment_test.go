package worker

import (
	"testing"

	"github.com/cqlgen/cqlgen/internal/serve/config"
	"github.com/cqlgen/cqlgen/internal/serve/rule"
)

// A later release must find the checkpoints and offsets that this one leaves.
func TestNamesNeverChange(t *testing.T) {
	r := rule.Rule{
		ID: "a/../x", Input: []string{"my-flows"}, Output: map[string]string{"A": "al"}, Filters: map[string]string{"sensor": `s"1`},
		ExecutionPlan: "from my_flows#window.length(5) select src, sum(bytes) as t insert into A;",
	}
	if got := stateName(r); got != "rule-38a56ed33192f7c399448125-bc8444e353f0a233917fe06b" {
		t.Errorf("the folder is %s", got)
	}
	if got := (&Environment{Config: &config.Config{GroupPrefix: "p"}}).group(r); got != "p-38a56ed33192f7c399448125" {
		t.Errorf("the group is %s", got)
	}
}
