package analyzer

import (
	"slices"
	"strings"

	"github.com/cqlgen/cqlgen/expr"
	"github.com/cqlgen/cqlgen/types"
)

// complete settles a stream once all its writers are checked: it converts their items to its
// columns, and keeps of what is known about each column only what holds for all of them.
func (s *stream) complete() {
	target := s.row
	if target.partial {
		return
	}
	merged := &row{columns: slices.Clone(target.columns), index: target.index, excused: target.excused}
	merged.timeUnits = make([]types.Unit, len(merged.columns))
	copy(merged.timeUnits, s.writers[0].output.timeUnits)
	for _, q := range s.writers {
		s.clock = s.clock.merge(q.clock)
		if !q.fits(s) {
			s.clock.inDoubt = true
			continue
		}
		for i, value := range q.convertItems(s) {
			t := &merged.columns[i].Type
			t.NotNull = t.NotNull && value.Type().NotNull
			if q.output.timeUnits[i] != merged.timeUnits[i] || !keepsTime(q.output.columns[i].Type.Kind, t.Kind) {
				merged.timeUnits[i] = 0
			}
		}
	}
	s.row, s.Columns = merged, merged.columns
}

func keepsTime(from, to types.Kind) bool { return from == to || from.IsInteger() && to.IsInteger() }

// fits reports whether the query has an item for each column of s.
func (q *query) fits(s *stream) bool {
	if q.output.partial {
		return false
	}
	if have, want := len(q.output.columns), len(s.row.columns); have != want {
		q.Errorf(q.syntax.Select.Span, "%s has %s, but this query gives it %s", s.Name, counted(want, "attribute"), counted(have, "column")).
			Hintf("items go into an existing stream by position: %s", strings.Join(s.row.names(), ", "))
		return false
	}
	return true
}

// convertItems casts the query's results to the columns of s. That comes after HAVING, so a row
// that is filtered out cannot overflow.
func (q *query) convertItems(s *stream) []expr.Expr {
	values := q.Items
	if q.Having != nil {
		values = q.Having.Output
	}
	for i, column := range s.row.columns {
		to := column.Type
		// Only a declaration refuses NULL. What a query happens never to yield, another may.
		to.NotNull = to.NotNull && s.schema != nil
		from := values[i].Type()
		if values[i] != untypedNull && !castable(from.Kind, to.Kind) {
			q.Errorf(q.itemSyntax[i].Span, "%s is %s, which cannot go into the %s attribute %s of %s",
				q.quote(q.itemSyntax[i]), from.Kind, to.Kind, column.Name, s.Name).
				Hintf("items go into an existing stream by position: %s", strings.Join(s.row.names(), ", "))
			continue
		}
		if values[i] != untypedNull && from.Kind == types.Text && to.Kind.IsNumber() && (s.role() != "" || q.followsStreamCQL()) {
			q.Warnf(q.itemSyntax[i].Span, "the text %s becomes a number in the %s attribute %s of %s", q.output.columns[i].Name, to.Kind, column.Name, s.Name).
				Hintf("text that is no number gives NULL; items go in by position: %s", strings.Join(s.row.names(), ", "))
		}
		values[i] = convert(values[i], to)
	}
	return values
}
