package cql

import (
	"maps"
	"slices"
	"strings"

	"github.com/cqlgen/cqlgen/analyzer/check"
	"github.com/cqlgen/cqlgen/catalog"
	"github.com/cqlgen/cqlgen/diag"
	"github.com/cqlgen/cqlgen/expr"
	"github.com/cqlgen/cqlgen/grammar/ast"
	"github.com/cqlgen/cqlgen/graph"
	"github.com/cqlgen/cqlgen/plan"
	"github.com/cqlgen/cqlgen/types"
)

// refuseMisreadings reports a query that would compute something other than what a SQL user reads.
func (q *query) refuseMisreadings() {
	if !q.dialect.meansSQL || q.damaged || q.output.Partial {
		return
	}
	if q.join != nil {
		q.refuseBareSides()
		q.refuseCutBounds()
	}
	if r := q.rolling; r != nil && !q.mayAggregate {
		r.refuseIdleGroups()
		r.refuseMixedPartitions()
		r.refuseTotalsOfTotals()
	}
	for _, g := range []*grouping{q.grouping, q.distinctGrouping()} {
		if g != nil && len(g.bounds) > 0 && q.clock.padsAtEnd {
			q.shapef(g.windowClause.Place(), "this window has no bounds for the events that an outer join pads when the input ends").
				Hintf("give the join's outer side a window of time, or mark it UNIDIRECTION")
		}
	}
	for i, s := range q.streamSources {
		if w := q.timeWindowOver(i); w != nil && (s.Window == nil || s.Window.On == nil) && (q.over == nil || q.over.syntax.On == nil) {
			q.refuseStrayTime(s.stream, w)
		}
	}
}

func (q *query) distinctGrouping() *grouping {
	if q.distinctWindow == nil {
		return nil
	}
	return q.distinctWindow.grouping
}

// misleadf reports a clause that does nothing here, though it would in SQL. StreamCQL ignores it.
func (q *query) misleadf(at diag.Span, format string, args ...any) *diag.Report {
	if q.dialect.meansSQL {
		return q.shapef(at, format, args...)
	}
	return q.warnf(at, format, args...)
}

// quotedName reports a text in double quotes that SQL would take for a name.
func (q *query) quotedName(text *ast.String) expr.Expr {
	reference := &ast.Reference{Name: &ast.Name{Text: text.Value}}
	if !q.dialect.meansSQL || !text.HasDoubleQuotes || len(q.scope.owners(reference)) == 0 && !q.seesAlias(text) {
		return nil
	}
	q.Errorf(text.Span, "%s is a text here, not the attribute %s", q.Quote(text), text.Value).
		Hintf("write `%s` for the attribute, or '%[1]s' for the text", text.Value)
	return check.Invalid
}

// seesAlias leaves out the select list itself, as in "late" AS late.
func (q *query) seesAlias(text *ast.String) bool {
	list := q.syntax.Select.Span
	return q.aliases[plan.Fold(text.Value)] != nil && (text.Start >= list.End || text.Start < list.Start)
}

func (q *query) refuseBareSides() {
	for _, s := range q.sources {
		if s.Window == nil && s.Unidirection == nil && q.syntax.Using == nil {
			q.shapef(s.Span, "this join has no window for %s, so it would keep only its last event", s.label().Text).
				Hintf("say what it keeps: [RANGE 1 MINUTE], [ROWS 1 SLIDE PARTITION BY key] for the latest of each key, or [ROWS 1] for the last event")
		}
	}
}

func (r *rolling) refuseIdleGroups() {
	if r.query.syntax.Group != nil && len(r.group.Calls) == 0 && len(r.retain.Previous) == 0 && r.query.syntax.Select.Distinct == nil {
		r.query.shapef(r.query.syntax.Group.Span, "GROUP BY without an aggregate or a window that closes would not make the rows DISTINCT").
			Hintf("write SELECT DISTINCT, or add an aggregate such as count(*)")
	}
}

func (r *rolling) refuseMixedPartitions() {
	if len(r.group.Calls) == 0 || r.stepless == nil {
		return
	}
	selected := plan.SetOf(plan.Read(r.query.items...))
	for i, key := range r.retain.Partition {
		if check.IsValid(key) && r.group.Key(key) == nil && selected.Owns(key) {
			name := r.query.Quote(r.stepless.syntax.PartitionBy.Values[i])
			r.query.shapef(r.stepless.syntax.PartitionBy.Span, "the aggregates would mix all values of %s, which is not in GROUP BY", name).
				Hintf("PARTITION BY only says which rows are kept; add GROUP BY %s", name)
		}
	}
}

func (r *rolling) refuseTotalsOfTotals() {
	if !r.query.keepsRunningTotals() || r.query.join != nil || r.query.distinct != nil {
		return
	}
	for _, call := range r.group.Calls {
		readsTotal := slices.ContainsFunc(plan.Read(call.Inputs()...), func(v *expr.Variable) bool { return r.query.lineageOf(v).isRunning })
		repeats := len(call.Distinct) == 0 && slices.ContainsFunc(r.query.streamSources, func(s *source) bool { return s.stream.repeatsGroups })
		if catalog.AggregateOf(call.Func).Picks == catalog.NoPick && (readsTotal || repeats) {
			r.query.shapef(r.query.firstAggregate().Place(), "this query reads running totals, and would count every earlier total of a group again").
				Hintf("aggregate the events themselves, or keep the latest total of each group with [ROWS 1 SLIDE PARTITION BY key]")
		}
	}
}

// timeWindowOver returns the clause that measures time on one of the streams, or nil.
func (q *query) timeWindowOver(index int) ast.Node {
	switch {
	case q.join != nil && q.join.sides[index].retention.UsesTime():
		return q.streamSources[index].Source
	case q.join != nil:
		return nil
	case q.grouping != nil && q.grouping.window != nil && q.grouping.window.closesByTimer():
		return q.grouping.windowClause
	case q.distinctWindow != nil && q.distinctWindow.window.closesByTimer():
		return q.distinctWindow.windowClause
	case q.rolling != nil && q.rolling.retain.UsesTime():
		return q.rolling.stepless.syntax
	case q.distinct != nil && q.distinct.Within > 0:
		return q.syntax.Select.Distinct
	case q.anti != nil:
		return q.syntax.From
	default:
		return nil
	}
}

// refuseStrayTime looks at the attribute that would be the time of s, if that were an input.
func (q *query) refuseStrayTime(s *stream, window ast.Node) {
	if s.isInput() || s.clock.inDoubt || s.row.Partial {
		return
	}
	for _, name := range timeNames {
		if i, found := s.row.Find(name); found && holdsTime(s.row.Columns[i].Type.Kind) {
			if l := s.lineageAt(i); !l.isTime && !l.isOverruled {
				q.shapef(window.Place(), "this window goes by the time of the input's events, and not by %s of %s", s.row.Columns[i].Name, s.Name).
					Hintf("to go by that value, give its expression in the input's TIMESTAMP BY; otherwise rename it")
			}
			return
		}
	}
}

// refuseLoss reports an item that would need a CAST to go into a column.
func (q *query) refuseLoss(index int, value expr.Expr, column graph.Column) {
	from, to, item := value.Type().Kind, column.Type.Kind, q.itemSyntax[index]
	var loss string
	switch {
	case !q.dialect.meansSQL || value == check.Null || to == types.Invalid:
		return
	case from == types.Text && to != types.Text && (!to.IsTemporal() || !isLiteral(q.items[index])):
		loss = "is text"
	case from.IsNumber() && to.IsInteger() && !isWhole(q.items[index]):
		loss = "would lose its fraction"
	default:
		return
	}
	var quoted ast.Node = item
	if item.Value != nil {
		quoted = item.Value
	}
	q.Errorf(item.Span, "%s %s, so it needs a CAST to go into the %s attribute %s of %s", q.output.Columns[index].Name, loss, to, column.Name, q.into.Name).
		Hintf("write CAST(%s AS %s) if that is meant; items go in by position: %s", q.Quote(quoted), to, strings.Join(q.into.row.Names(), ", "))
}

func isWhole(e expr.Expr) bool {
	call, isCall := e.(*expr.Call)
	return e.Type().Kind.IsInteger() || isCall && (call.Func == expr.Floor || call.Func == expr.Ceil ||
		call.Func == expr.Round && (len(call.Args) == 1 || isLiteral(call.Args[1]) && constantOf(call.Args[1]) <= 0))
}

// refuseIdleSettings reports each SET that nothing reads, such as one that is meant for another system.
func (a *analyzer) refuseIdleSettings() {
	for _, key := range slices.Sorted(maps.Keys(a.settings)) {
		if known := settingKeys(); a.dialect.meansSQL && !a.variables[key] && !slices.Contains(known, key) {
			a.Errorf(a.settings[key].Key.Span, "unknown setting %s", a.settings[key].Key.Text).
				Suggest(key, "the settings are", func() []string { return known }).MarkUnfinished()
		}
	}
}
