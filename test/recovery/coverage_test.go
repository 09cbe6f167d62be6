//go:build unix

package recovery

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"github.com/cqlgen/cqlgen"
	"github.com/cqlgen/cqlgen/graph"
	"github.com/cqlgen/cqlgen/internal/launch"
)

// leastState is more bytes than one task saves for an operator that holds nothing.
const leastState = 24

var (
	// kindDeclaration finds the name of an operator, a retention, a closing window or an aggregate.
	kindDeclaration = regexp.MustCompile(`(?:\) Name\(\) string \{ return|(?:RetentionKind|WindowKind|AggregateFunc) +=) "(.+)"`)
	stateless       = []string{"Source", "Filter", "Map", "Union", "OnTime", "Net", "Sink", "ReadSQL", "WriteSQL"}
)

func TestFixturesHoldEveryKindOfState(t *testing.T) {
	for _, target := range targets {
		t.Run(target, func(t *testing.T) {
			missing := declaredKinds(t)
			for _, fixture := range fixturesOf(t, target) {
				j := &job{t: t, dir: fixture}
				query, checkpoint := j.list("query.*")[0], []byte(j.read(j.newest()))
				g, diagnostics := cqlgen.Compile(query, []byte(upgrades.Replace(j.read(query))))
				if g == nil {
					t.Fatal(diagnostics)
				}
				for _, n := range g.Nodes {
					if n.Op.HasState() && largestState(target, checkpoint, n.Fingerprint) >= leastState {
						for _, kind := range kindsOf(n) {
							delete(missing, kind)
						}
					}
				}
			}
			if len(missing) > 0 {
				t.Errorf("no fixture has state of %q", slices.Sorted(maps.Keys(missing)))
			}
		})
	}
}

// declaredKinds reads the source of package graph, so that a kind cannot be added unnoticed.
func declaredKinds(t *testing.T) map[string]bool {
	kinds := map[string]bool{}
	files, err := filepath.Glob("../../graph/*.go")
	must(t, err)
	for _, file := range files {
		source, err := os.ReadFile(file)
		must(t, err)
		for _, match := range kindDeclaration.FindAllSubmatch(source, -1) {
			kinds[string(match[1])] = true
		}
	}
	for _, known := range []string{"Join", string(graph.SlidingRows), string(graph.TupleWindow), string(graph.Sum)} {
		if !kinds[known] {
			t.Fatalf("the declaration of %q is not found, and so others may not be", known)
		}
	}
	for _, name := range stateless {
		delete(kinds, name)
	}
	return kinds
}

func kindsOf(n *graph.Node) []string {
	kinds := []string{cmp.Or(n.Former, n.Op.Name())}
	switch op := n.Op.(type) {
	case *graph.Aggregate:
		kinds = append(kinds, string(op.Window.Kind))
		for _, call := range op.Calls {
			kinds = append(kinds, string(call.Func))
		}
	case *graph.Totals:
		for _, call := range op.Calls {
			kinds = append(kinds, string(call.Func))
		}
	case *graph.Window:
		kinds = append(kinds, string(op.Retention.Kind))
	}
	return kinds
}

// largestState returns the most bytes that any task saved under a fingerprint. Their count follows it: on Go in
// eight bytes, and on Storm doubled, after a byte that is one more than the bytes that it takes.
func largestState(target string, checkpoint []byte, hash string) (largest uint64) {
	for _, after := range bytes.Split(checkpoint, []byte(hash))[1:] {
		var count [8]byte
		if target == launch.Go {
			if !bytes.HasPrefix(checkpoint, []byte("cqlgen checkpoint go 1\n")) && !bytes.HasPrefix(checkpoint, []byte("cqlgen checkpoint go 2\n")) {
				after = after[1+after[0]+1:] // The layout, and the number of shares. Entries lie apart, and do not count.
			}
			copy(count[:], after)
			largest = max(largest, binary.LittleEndian.Uint64(count[:]))
		} else {
			copy(count[:], after[1:after[0]])
			largest = max(largest, binary.LittleEndian.Uint64(count[:])/2)
		}
	}
	return largest
}
