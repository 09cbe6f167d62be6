package api

import (
	"net/http"

	"github.com/cqlgen/cqlgen/internal/serve/rule"
	"github.com/cqlgen/cqlgen/internal/serve/worker"
)

func (h *Handler) list(*http.Request) (reply, error) {
	rules := []rule.Rule{}
	for _, detail := range h.Rules.List() {
		if detail.Phase != worker.Failed {
			rules = append(rules, detail.Rule)
		}
	}
	return jsonReply(http.StatusOK, rules), nil
}

func (h *Handler) get(id string) (reply, error) {
	detail, err := h.Rules.Get(id)
	return jsonReply(http.StatusOK, detail), err
}

func (h *Handler) add(request *http.Request) (reply, error) {
	body, err := readBody(request)
	if err != nil {
		return reply{}, err
	}
	added, err := rule.Parse(body)
	if err != nil {
		return reply{}, err
	}
	return done, h.Rules.Add(request.Context(), added)
}

func (h *Handler) synchronize(request *http.Request) (reply, error) {
	body, err := readBody(request)
	if err != nil {
		return reply{}, err
	}
	rules, err := rule.ParseList(body)
	if err != nil {
		return reply{}, err
	}
	return done, h.Rules.Synchronize(request.Context(), rules)
}
