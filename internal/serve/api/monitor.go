package api

import (
	"bytes"
	_ "embed" // For the description.
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"github.com/cqlgen/cqlgen/internal/serve/worker"
)

//go:embed openapi.json
var description []byte

// description gives the routes' root as the server's URL.
func (h *Handler) description(*http.Request) (reply, error) {
	root, err := json.Marshal((&url.URL{Path: h.Config.Root}).EscapedPath())
	body := bytes.Replace(description, []byte(`"url": "/"`), append([]byte(`"url": `), root...), 1)
	return reply{http.StatusOK, jsonType, body}, err
}

// health is good while the server answers, since restarting the server would not mend a rule.
func (h *Handler) health(*http.Request) (reply, error) {
	health := struct {
		Status  string `json:"status"`
		Rules   int    `json:"rules"`
		Running int    `json:"running"`
	}{Status: "ok"}
	for _, detail := range h.Rules.List() {
		if health.Rules++; detail.Phase == worker.Running {
			health.Running++
		}
	}
	return jsonReply(http.StatusOK, health), nil
}

var ruleMetrics = []struct {
	name, kind, help string
	value            func(worker.Status) int64
}{
	{"up", "gauge", "Whether the rule is running.", isUp},
	{"memory_bytes", "gauge", "Memory that the rule's process holds.", func(s worker.Status) int64 { return s.Memory }},
	{"restarts_total", "counter", "Times that the rule's process has failed.", func(s worker.Status) int64 { return s.Restarts }},
	{"events_read_total", "counter", "Events read, before the filters.", func(s worker.Status) int64 { return s.Counters.Read }},
	{"rows_written_total", "counter", "Rows written.", func(s worker.Status) int64 { return s.Counters.Written }},
	{"events_rejected_total", "counter", "Malformed, late and overflowing events.", func(s worker.Status) int64 { return s.Counters.Rejected }},
	{"events_dropped_total", "counter", "Posted events for which the rule had no room.", func(s worker.Status) int64 { return s.Counters.Dropped }},
}

func isUp(s worker.Status) int64 {
	if s.Phase == worker.Running {
		return 1
	}
	return 0
}

var labelEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`)

// metrics writes Prometheus's text format, whose client library would weigh more than the whole server.
func (h *Handler) metrics(*http.Request) (reply, error) {
	details := h.Rules.List()
	text := fmt.Appendf(nil, "# HELP cqlgen_rules Rules that the server has.\n# TYPE cqlgen_rules gauge\ncqlgen_rules %d\n", len(details))
	for _, m := range ruleMetrics {
		text = fmt.Appendf(text, "# HELP cqlgen_rule_%[1]s %[2]s\n# TYPE cqlgen_rule_%[1]s %[3]s\n", m.name, m.help, m.kind)
		for _, detail := range details {
			text = fmt.Appendf(text, "cqlgen_rule_%s{rule=\"%s\"} %d\n", m.name, labelEscapes.Replace(detail.ID), m.value(detail.Status))
		}
	}
	return reply{http.StatusOK, "text/plain; version=0.0.4; charset=utf-8", text}, nil
}
