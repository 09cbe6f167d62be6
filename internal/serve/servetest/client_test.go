//go:build unix

package servetest

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
	"github.com/getkin/kin-openapi/routers"
	"github.com/google/go-cmp/cmp"
)

var description = sync.OnceValue(func() *openapi3.T { return must(openapi3.NewLoader().LoadFromFile("../api/openapi.json")) })

func wantEqual[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

// call is a request. Its operation is a method and a path of the description.
type call struct {
	operation, parameter, body string
	header                     http.Header
}

type answer struct {
	status int
	body   string
}

var placeholder = regexp.MustCompile(`\{(\w+)\}`)

func (s *server) request(c call) *http.Request {
	method, path, _ := strings.Cut(c.operation, " /")
	request := must(http.NewRequest(method, s.url+placeholder.ReplaceAllLiteralString(path, url.PathEscape(c.parameter)), strings.NewReader(c.body)))
	if request.Header = c.header; c.header == nil {
		request.Header = http.Header{"Content-Type": {"application/json"}, "Authorization": {"Bearer " + s.token}}
	}
	return request
}

// try checks every answer against the description, and every request that the server takes.
func (s *server) try(c call) (answer, error) {
	s.Helper()
	// One request may build 50 rules.
	response, err := (&http.Client{Timeout: 4 * patience}).Do(s.request(c))
	if err != nil {
		return answer{}, err
	}
	defer func() { _ = response.Body.Close() }()
	body, err := io.ReadAll(response.Body)
	if err != nil {
		return answer{}, err
	}
	method, path, _ := strings.Cut(c.operation, " ")
	item := description().Paths.Value(path)
	input := &openapi3filter.RequestValidationInput{
		Request: s.request(c), PathParams: map[string]string{"id": c.parameter, "stream": c.parameter},
		Route:   &routers.Route{Spec: description(), Path: path, PathItem: item, Method: method, Operation: item.GetOperation(method)},
		Options: &openapi3filter.Options{IncludeResponseStatus: true, AuthenticationFunc: openapi3filter.NoopAuthenticationFunc},
	}
	if err := openapi3filter.ValidateRequest(s.Context(), input); err != nil && response.StatusCode == http.StatusOK {
		s.Errorf("%s was taken, against the description: %v", c.operation, err)
	}
	if err := openapi3filter.ValidateResponse(s.Context(), &openapi3filter.ResponseValidationInput{
		RequestValidationInput: input, Status: response.StatusCode, Header: response.Header,
		Body: io.NopCloser(bytes.NewReader(body)), Options: input.Options,
	}); err != nil {
		s.Errorf("the answer to %s is not as described: %v", c.operation, err)
	}
	return answer{response.StatusCode, string(body)}, nil
}

func (s *server) ok(c call) string {
	s.Helper()
	a, err := s.try(c)
	if err != nil || a.status != http.StatusOK {
		s.Fatalf("%s %s %.200s: %+v, %v", c.operation, c.parameter, c.body, a, err)
	}
	return a.body
}

func (s *server) refuses(c call, status int, message string) {
	s.Helper()
	a, err := s.try(c)
	var refusal struct {
		Status  int
		Message string
	}
	if err != nil || json.Unmarshal([]byte(a.body), &refusal) != nil || a.status != status || refusal.Status != status ||
		!strings.Contains(refusal.Message, message) {
		s.Errorf("%s %s %.200s: %+v, %v\nwant %d with %q", c.operation, c.parameter, c.body, a, err, status, message)
	}
}

type rule struct {
	ID            string            `json:"id"`
	Version       int               `json:"version"`
	Input         []string          `json:"input"`
	Output        map[string]string `json:"output"`
	Filters       map[string]string `json:"filters"`
	ExecutionPlan string            `json:"executionPlan"`
}

// Most tests share these plans, and so their builds.
const (
	copying = "from flows select src insert into Out;"
	summing = "from flows#window.length(100000) select sum(bytes) as total insert into Out;"
	pairing = "from every a=flows[bytes == 1] -> b=flows[bytes == 2 and src == a.src] select a.src as src insert into Out;"
)

// newRule reads flows, and writes a topic that is named as the rule is.
func newRule(id string, version int, plan string) rule {
	return rule{id, version, []string{"flows"}, map[string]string{"Out": id}, map[string]string{}, plan}
}

func (r rule) to(topic string) rule {
	r.Output = map[string]string{"Out": topic}
	return r
}

func adding(r rule) call { return call{operation: "POST /v1/", body: string(must(json.Marshal(r)))} }

func synchronizing(rules ...rule) call {
	return call{operation: "POST /v1/synchronize", body: string(must(json.Marshal(append([]rule{}, rules...))))}
}

func removing(id string) call { return call{operation: "DELETE /v1/{id}", parameter: id} }

func getting(id string) call { return call{operation: "GET /v1/{id}", parameter: id} }

func posting(stream, events string) call {
	return call{operation: "POST /v1/events/{stream}", parameter: stream, body: events}
}

func decode[T any](text string) (value T) {
	check(json.Unmarshal([]byte(text), &value))
	return value
}

func (s *server) list() []rule {
	s.Helper()
	return decode[[]rule](s.ok(call{operation: "GET /v1/"}))
}

// wantRules looks both at the list and at the state file.
func (s *server) wantRules(want ...rule) {
	s.Helper()
	wantEqual(s.T, "the list", s.list(), append([]rule{}, want...))
	wantEqual(s.T, "the state file", decode[[]rule](s.read("state.json")), append([]rule{}, want...))
}

type status struct {
	Status, Error string
	PID, Restarts int
	Counters      counters
}

type counters struct{ Read, Written, Rejected, Dropped int }

func (s *server) status(id string) status {
	s.Helper()
	return decode[status](s.ok(getting(id)))
}

func (s *server) awaitRunning(id string, restarts int) (last status) {
	s.Helper()
	eventually(s.T, id+" runs", func() bool {
		last = s.status(id)
		return last.Status == "running" && last.Restarts >= restarts
	})
	return last
}

func (s *server) awaitRead(id string, events int) (last status) {
	s.Helper()
	eventually(s.T, id+" has read its events", func() bool {
		last = s.status(id)
		return last.Counters.Read >= events
	})
	return last
}
