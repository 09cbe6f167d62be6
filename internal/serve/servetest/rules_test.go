//go:build unix

package servetest

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
)

func TestLifeOfARule(t *testing.T) {
	t.Parallel()
	s := newServer(t, postedFlows).start()
	wantEqual(t, "the first list", s.ok(call{operation: "GET /v1/"}), "[]\n")
	first, other := newRule("sum", 1, summing), newRule("other", 0, summing)
	wantEqual(t, "the answer", s.ok(adding(first)), "")
	s.ok(adding(other))
	s.wantRules(other, first)
	s.ok(posting("flows", "[{\"bytes\":\n1}, {\"bytes\": \"many\"}, {\"bytes\": \"2\"}]"))
	s.wantRows("sum", `{"total":1}`, `{"total":3}`)
	wantEqual(t, "the counters", s.awaitRead("sum", 3).Counters, counters{Read: 3, Written: 2, Rejected: 1})
	s.awaitLog(`rule "sum": malformed reject: raw_flows:2: bytes (BIGINT): "many" is not an integer`)
	if metrics := s.ok(call{operation: "GET /metrics"}); !strings.Contains(metrics,
		"# TYPE cqlgen_rule_rows_written_total counter\ncqlgen_rule_rows_written_total{rule=\"other\"} ") ||
		!strings.Contains(metrics, "\ncqlgen_rule_rows_written_total{rule=\"sum\"} 2\n") {
		t.Error(metrics)
	}

	s.refuses(adding(first), http.StatusBadRequest, "has version 1 already")
	s.refuses(adding(newRule("sum", 0, summing)), http.StatusBadRequest, "has version 1 already")
	s.refuses(adding(newRule("sum", 2, "from flows select size insert into Out;")), http.StatusBadRequest, "executionPlan:1:19: error")
	s.wantRules(other, first)
	s.ok(posting("flows", `{"bytes": 4}`))

	s.ok(adding(newRule("sum", 2, summing)))
	s.ok(posting("flows", `{"bytes": 8}`))
	pid := s.status("sum").PID
	wantEqual(t, "the answer", s.ok(removing("sum")), "")
	wantEqual(t, "whether the process lives", isAlive(pid), false)
	s.ok(posting("flows", `{"bytes": 16}`))
	s.wantRows("other", `{"total":1}`, `{"total":3}`, `{"total":7}`, `{"total":15}`, `{"total":31}`)
	s.wantRows("sum", `{"total":1}`, `{"total":3}`, `{"total":7}`, `{"total":8}`)
	s.wantRules(other)
	s.refuses(removing("sum"), http.StatusNotFound, `"sum"`)
	s.refuses(getting("sum"), http.StatusNotFound, `"sum"`)
	wantEqual(t, "the health", s.ok(call{operation: "GET /healthz"}), `{"status":"ok","rules":1,"running":1}`+"\n")
}

func TestSynchronize(t *testing.T) {
	t.Parallel()
	s := newServer(t, postedFlows).start()
	kept, raised, gone := newRule("kept", 5, summing), newRule("raised", 1, summing), newRule("gone", 1, summing)
	s.ok(synchronizing(raised, kept, gone))
	s.ok(posting("flows", `{"bytes": 1}`))

	wrong := newRule("wrong", 1, summing)
	wrong.Output = map[string]string{"Nowhere": "t"}
	s.refuses(synchronizing(newRule("added", 1, summing), wrong), http.StatusBadRequest, `rule "wrong": the output stream "Nowhere"`)
	s.refuses(synchronizing(kept, kept), http.StatusBadRequest, "repeated")
	s.refuses(synchronizing(newRule("kept", 1, "from")), http.StatusBadRequest, `rule "kept"`)
	s.wantRules(gone, kept, raised)

	raised.Version++
	s.ok(synchronizing(newRule("kept", 4, copying), raised))
	s.wantRules(kept, raised)
	s.ok(posting("flows", `{"bytes": 2}`))
	s.wantRows("kept", `{"total":1}`, `{"total":3}`)
	s.wantRows("raised", `{"total":1}`, `{"total":2}`)
	s.wantRows("gone", `{"total":1}`)
	s.ok(synchronizing())
	s.wantRules()
}

func TestAChangeThatCannotBeSavedChangesNothing(t *testing.T) {
	t.Parallel()
	s := newServer(t, postedFlows).start()
	first := newRule("sum", 1, summing)
	s.ok(adding(first))
	s.ok(posting("flows", `{"bytes": 1}`))
	check(os.Mkdir(filepath.Join(s.dir, "state.json.new"), 0o700))
	for _, change := range []call{adding(newRule("sum", 2, summing)), removing("sum"), synchronizing()} {
		s.refuses(change, http.StatusInternalServerError, "cannot write the state file")
	}
	s.wantRules(first)
	s.ok(posting("flows", `{"bytes": 2}`))
	s.wantRows("sum", `{"total":1}`, `{"total":3}`)
}

func TestNamesAndFiltersStayData(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	const odd = `../"it's"; $(touch x) \`
	s := newServer(t, address+"sinks: [{class: ConsoleSink}, {class: SyslogSink}]\nstreams:\n  net-flows.v1: {source: http, "+attributes+"}",
		"--state-dir", "deep/state").start()
	r := rule{
		"../../" + odd + "\n", 0, []string{"net-flows.v1"}, map[string]string{"Some": odd, "All": "all"},
		map[string]string{"sensor": "x' or sensor != '" + odd, "bytes": "7"},
		"from net_flows_v1 select src insert into Some; from raw_net_flows_v1 select src insert into All;",
	}
	s.ok(adding(r))
	s.ok(posting("net-flows.v1", fmt.Sprintf(`[{"src": "a", "sensor": "y", "bytes": 7}, {"src": "b", "sensor": %[1]q, "bytes": 8},
		{"src": "c", "bytes": 7}, {"src": "d", "sensor": %[1]q, "bytes": 7}]`, r.Filters["sensor"])))
	s.wantRows("all", `{"src":"a"}`, `{"src":"b"}`, `{"src":"c"}`, `{"src":"d"}`)
	s.wantRows(odd, `{"src":"d"}`)
	s.awaitLog(`row: [all] {"src":"d"}`)
	s.wantRules(r)
	if metrics := s.ok(call{operation: "GET /metrics"}); !strings.Contains(metrics, `cqlgen_rule_up{rule="../../../\"it's\"; $(touch x) \\\n"} 1`) {
		t.Error(metrics)
	}
	s.ok(removing(r.ID))
	for _, r.ID = range []string{"..", ".", "synchronize", "events/x", "/", "%2e?#"} {
		s.ok(adding(r))
		s.awaitRunning(r.ID, 0)
		s.ok(removing(r.ID))
	}
	var files []string
	check(filepath.WalkDir(s.dir, func(path string, _ os.DirEntry, err error) error {
		files = append(files, strings.TrimPrefix(path, s.dir))
		return err
	}))
	wantEqual(t, "the files", files, []string{"", "/config.yml", "/deep", "/deep/state", "/deep/state/server.lock", "/state.json"})
}

func TestPlanInCQL(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	s := newServer(t, postedFlows).start()
	r := newRule("cql", 0, "INSERT INTO Out SELECT src, sum(bytes) AS total FROM flows [ROWS 2 SLIDE 2] GROUP BY src")
	r.Filters["sensor"] = "a"
	s.ok(adding(r))
	s.ok(posting("flows", `[{"src": "x", "sensor": "a", "bytes": 1}, {"src": "x", "sensor": "b", "bytes": 2}, {"src": "x", "sensor": "a", "bytes": 4}]`))
	s.wantRows("cql", `{"src":"x","total":5}`)
}

func TestPostedEventsKeepTheirOrderAcrossStreams(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	s := newServer(t, postedFlows+"  logins: {source: http, attributes: {src: string}}").start()
	r := newRule("both", 0, copying+"from logins select src insert into Out;")
	r.Input = append(r.Input, "logins")
	s.ok(adding(r))
	var want []string
	for i := range 300 {
		want = append(want, fmt.Sprintf(`{"src":"%d"}`, i))
		s.ok(posting(r.Input[1-i%3%2], want[i]))
	}
	s.wantRows("both", want...)
}

func TestConcurrentChanges(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	s := newServer(t, postedFlows).start()
	s.ok(adding(newRule("contested", 0, copying)))
	var clients sync.WaitGroup
	statuses := make([]int, 8)
	for i := range statuses {
		clients.Go(func() { statuses[i] = must(s.try(adding(newRule("once", 1, copying)))).status })
		clients.Go(func() {
			for version := i + 1; version <= 24; version += len(statuses) {
				must(s.try(adding(newRule("contested", version, copying))))
				must(s.try(adding(newRule("fleeting", version, copying))))
				must(s.try(removing("fleeting")))
			}
		})
	}
	var want []string
	for i := range 500 {
		want = append(want, fmt.Sprintf(`{"src":"%d"}`, i))
		s.ok(posting("flows", want[i]))
	}
	clients.Wait()
	slices.Sort(statuses)
	wantEqual(t, "the answers to one version", statuses, []int{200, 400, 400, 400, 400, 400, 400, 400})
	s.wantRules(newRule("contested", 24, copying), newRule("once", 1, copying))
	s.wantRows("contested", want...)
	eventually(t, "only two processes are left", func() bool { return len(s.children()) == 2 })
}

func TestASlowBuildHoldsUpNothing(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	s := newServer(t, postedFlows)
	s.gateBuilds()
	s.start()
	first := newRule("sum", 1, summing)
	s.ok(adding(first))
	s.write("hold", "")
	var slow sync.WaitGroup
	slow.Go(func() {
		s.refuses(adding(newRule("sum", 2, unbuiltPlan())), http.StatusInternalServerError, "the compiler is broken")
	})
	eventually(t, "the build has begun", func() bool { return s.has("held") })

	s.ok(adding(newRule("second", 1, summing)))
	s.ok(posting("flows", `{"bytes": 1}`))
	s.wantRows("sum", `{"total":1}`)
	s.ok(removing("second"))
	s.write("broken", "")
	check(os.Remove(filepath.Join(s.dir, "hold")))
	slow.Wait()
	s.wantRules(first)
	s.ok(posting("flows", `{"bytes": 2}`))
	s.wantRows("sum", `{"total":1}`, `{"total":3}`)
}
