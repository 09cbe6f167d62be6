package analyzer

import (
	"fmt"
	"slices"
)

const unionOrJoin = "FROM a, b is a union unless a condition names both streams"

func (q *query) checkUnion() {
	union := &row{}
	if mismatch := q.unionMismatch(); mismatch != nil {
		first := q.sources[0].stream
		q.shapef(mismatch.Name.Span, "the union of %s and %s needs equal schemas, but %s", first.Name, mismatch.stream.Name, difference(first, mismatch.stream)).
			Hintf("%s; to join them, add one, such as WHERE %s.key = %s.key", unionOrJoin, q.sources[0].label().Text, mismatch.label().Text)
		q.scope = scope{partial: true}
		return
	}
	if i := slices.IndexFunc(q.sources, func(s *source) bool { return s.Window != nil }); i >= 0 {
		q.shapef(q.sources[i].Window.Span, "a stream of a union cannot have a window of its own").
			Hintf("to join the streams, give each one a window; to aggregate their union, write USING or GROUP OVER")
	}
	if slices.ContainsFunc(q.sources, func(s *source) bool { return s.stream.row.partial }) {
		q.scope = scope{partial: true}
		return
	}
	for i, column := range q.sources[0].stream.row.columns {
		t, unit := column.Type, q.sources[0].stream.row.timeUnits[i]
		for _, source := range q.sources[1:] {
			other := source.stream.row.columns[i].Type
			t.NotNull = t.NotNull && other.NotNull
			if t.Length = max(t.Length, other.Length); min(column.Type.Length, other.Length) == 0 {
				column.Type.Length, t.Length = 0, 0
			}
			if source.stream.row.timeUnits[i] != unit {
				unit = 0
			}
		}
		union.add(column.Name, t, unit)
	}
	q.UnionColumns = union.columns
	q.scope = scope{bindings: []*binding{{label: "the union", row: union}}, isUnion: true}
}

// unionMismatch returns the first source whose schema is not that of the first, or nil.
func (q *query) unionMismatch() *source {
	for _, source := range q.sources[1:] {
		if difference(q.sources[0].stream, source.stream) != "" {
			return source
		}
	}
	return nil
}

// difference words how two schemas differ, or returns "".
func difference(a, b *stream) string {
	if a.row.partial || b.row.partial {
		return ""
	}
	left, right := a.row.columns, b.row.columns
	for i := range min(len(left), len(right)) {
		l, r := left[i], right[i]
		if isKnown(l.Type) && isKnown(r.Type) && (fold(l.Name) != fold(r.Name) || l.Type.Kind != r.Type.Kind) {
			return fmt.Sprintf("attribute %d is %s %s in one and %s %s in the other", i+1, l.Name, l.Type.Kind, r.Name, r.Type.Kind)
		}
	}
	if len(left) != len(right) {
		return fmt.Sprintf("one has %s and the other %d", counted(len(left), "attribute"), len(right))
	}
	return ""
}
