package api

import (
	"bytes"
	"encoding/json"
	"net/http"

	"github.com/cqlgen/cqlgen/internal/serve/rule"
)

func (h *Handler) publish(request *http.Request, name string) (reply, error) {
	switch stream := h.Config.Streams[name]; {
	case stream == nil:
		return reply{}, refusef(http.StatusNotFound, "the configuration has no stream %q", name)
	case stream.Brokers != "":
		return reply{}, refusef(http.StatusBadRequest, "the stream %q is read from Kafka; only one whose source is http takes events here", name)
	}
	body, err := readBody(request)
	if err != nil {
		return reply{}, err
	}
	events, err := splitEvents(body)
	if err != nil {
		return reply{}, err
	}
	if len(events) > 0 {
		h.Rules.Publish(name, events)
	}
	return done, nil
}

// splitEvents returns each object on one line, and none unless all are objects.
func splitEvents(body []byte) (events [][]byte, err error) {
	const form = "the body must be one JSON object or an array of them"
	items := make([]json.RawMessage, 1)
	if bytes.HasPrefix(bytes.TrimSpace(body), []byte("[")) {
		err = rule.Decode(body, &items, form)
	} else {
		err = rule.Decode(body, &items[0], form)
	}
	if err != nil {
		return nil, err
	}
	for _, item := range items {
		if item[0] != '{' {
			return nil, rule.Invalidf(form)
		}
		// Valid JSON has line breaks only between its tokens.
		for i, c := range item {
			if c == '\n' || c == '\r' {
				item[i] = ' '
			}
		}
		events = append(events, item)
	}
	return events, nil
}
