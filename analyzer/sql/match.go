package sql

import (
	"slices"
	"strings"

	"github.com/cqlgen/cqlgen/analyzer/check"
	"github.com/cqlgen/cqlgen/expr"
	"github.com/cqlgen/cqlgen/grammar/ast"
	"github.com/cqlgen/cqlgen/graph"
	"github.com/cqlgen/cqlgen/internal/exprs"
	"github.com/cqlgen/cqlgen/plan"
	"github.com/cqlgen/cqlgen/types"
)

// maxPatternParts bounds the variables and aggregates of a MATCH_RECOGNIZE, so that their code fits a Java class.
const maxPatternParts = 250

// recognition produces the rows of a MATCH_RECOGNIZE.
type recognition struct {
	binder *binder
	syntax *ast.MatchRecognize
	from   *relation
	time   *column
	// op has all but what depends on the demand. order has the keys of ORDER BY after the first.
	op    graph.Recognize
	order []graph.SortKey

	// kept has the variables for the columns of from, by name and table. values has what they and the results hold, by ID.
	kept   map[[2]string]*expr.Variable
	values map[int]expr.Expr
	// recalled has the variable of each recall, and recalls and calls what a variable stands for, by ID.
	recalled map[recall]*expr.Variable
	recalls  map[int]recall
	calls    map[int]graph.MatchCall
	// misplaced has the results, by ID, that Flink would fill from another key.
	misplaced plan.Set
	// rowTime stands for MATCH_ROWTIME(), of which matchTime is the attribute.
	rowTime   *expr.Variable
	matchTime *timeAttribute
}

func (b *binder) matchRecognize(s *ast.MatchRecognize) *relation {
	r := &recognition{
		binder: b, syntax: s, from: b.relation(s.Of), matchTime: &timeAttribute{}, misplaced: plan.Set{},
		kept: map[[2]string]*expr.Variable{}, values: map[int]expr.Expr{},
		recalled: map[recall]*expr.Variable{}, recalls: map[int]recall{}, calls: map[int]graph.MatchCall{},
	}
	rows := &relation{producer: r, isPartial: r.from.isPartial}
	r.partition(rows)
	r.orderBy()
	r.pattern()
	r.skip()
	r.define()
	r.measure(rows)
	if len(r.op.Variables)+len(r.calls) > maxPatternParts {
		b.Errorf(s.Span, "this MATCH_RECOGNIZE has too many variables and aggregates: the limit is %d", maxPatternParts).
			Hintf("give a variable a quantifier in place of repeating it")
	}
	return rows
}

// keep returns the variable by which the operator reads a column of its input, or nil after an error.
func (r *recognition) keep(reference *ast.Reference) *expr.Variable {
	value := r.binder.attribute(r.from, reference)
	if !check.IsValid(value) {
		return nil
	}
	c := r.from.matches(reference)[0]
	name := [2]string{c.name, c.table}
	if r.kept[name] == nil {
		t := value.Type()
		t.NotNull = false
		r.kept[name] = r.binder.Plan.NewVariable(c.name, t)
		r.values[r.kept[name].ID] = value
	}
	return r.kept[name]
}

// keepNamed is like keep, for a clause that takes only columns.
func (r *recognition) keepNamed(syntax ast.Expr, clause string) *expr.Variable {
	if reference, ok := syntax.(*ast.Reference); ok {
		return r.keep(reference)
	}
	r.binder.Errorf(syntax.Place(), "the %s of MATCH_RECOGNIZE takes only columns, not %s", clause, r.binder.Quote(syntax)).Hintf("compute it in a view or a sub-query")
	return nil
}

// result adds a column to the rows.
func (r *recognition) result(rows *relation, name string, value expr.Expr, at ast.Node) *column {
	if rows.named(name) != nil {
		r.binder.Errorf(at.Place(), "this MATCH_RECOGNIZE already has a column %s", name).Hintf("its columns are those of PARTITION BY and then of MEASURES")
	}
	if check.IsValid(value) {
		v := r.binder.Plan.NewVariable(name, value.Type())
		r.values[v.ID], value = value, v
	}
	rows.columns = append(rows.columns, column{name: name, value: value})
	return &rows.columns[len(rows.columns)-1]
}

func (r *recognition) partition(rows *relation) {
	var positions []int
	for _, syntax := range r.syntax.PartitionBy {
		key := r.keepNamed(syntax, "PARTITION BY")
		if key == nil {
			rows.isPartial = true
			continue
		}
		r.op.Keys = append(r.op.Keys, key)
		r.result(rows, key.Name, r.recall(recall{variable: graph.WholeMatch, of: key}), syntax)
		positions = append(positions, slices.Index(r.from.names(), key.Name))
	}
	for i, position := range slices.Sorted(slices.Values(positions)) {
		r.misplaced[rows.columns[i].value.(*expr.Variable).ID] = position != positions[i]
	}
}

func (r *recognition) orderBy() {
	if r.syntax.Order == nil {
		r.binder.Errorf(r.syntax.Span, "MATCH_RECOGNIZE needs an ORDER BY").Hintf("name the time attribute there, after any PARTITION BY")
		return
	}
	first := r.syntax.Order.Keys[0]
	if r.time = r.binder.timeColumn(r.from, first.Value, "the first key of ORDER BY"); first.Descending {
		r.binder.Errorf(first.Value.Place(), "MATCH_RECOGNIZE cannot take rows in descending order of time").Hintf("leave out DESC")
	}
	for _, key := range r.syntax.Order.Keys[1:] {
		value := r.keepNamed(key.Value, "ORDER BY")
		if value == nil {
			continue
		}
		if !r.binder.Dialect.Ordered.Has(value.T.Kind) {
			r.binder.Errorf(key.Value.Place(), "ORDER BY cannot compare values of %s", r.binder.Dialect.Spell(value.T.Kind))
		}
		if key.Nulls != "" {
			r.order = append(r.order, graph.SortKey{Value: check.IsPresent(value), Descending: key.Nulls == "LAST"})
		}
		r.order = append(r.order, graph.SortKey{Value: value, Descending: key.Descending})
	}
}

func (r *recognition) define() {
	if len(r.syntax.Definitions) == 0 {
		r.binder.Errorf(r.syntax.Span, "MATCH_RECOGNIZE needs a DEFINE").Hintf("to let a variable take any row, write DEFINE %s AS TRUE", r.op.Variables[0].Name)
	}
	for _, definition := range r.syntax.Definitions {
		switch name, i := definition.Alias, r.variable(definition.Alias.Text); {
		case i < 0:
			r.binder.Warnf(name.Span, "PATTERN has no variable %s, so this definition has no effect", name.Text).Suggest(name.Text, "its variables are", r.variableNames)
		case r.op.Variables[i].Condition != nil:
			r.binder.Errorf(name.Span, "%s is defined twice", name.Text).Hintf("join the conditions with AND")
		default:
			r.op.Variables[i].Condition = r.matchChecker(i, nil).Condition(definition.Value, "DEFINE")
		}
	}
}

func (r *recognition) measure(rows *relation) {
	if len(r.syntax.Measures) == 0 {
		r.binder.Errorf(r.syntax.Span, "MATCH_RECOGNIZE needs MEASURES").Hintf("for example: MEASURES COUNT(*) AS matched")
	}
	for _, item := range r.syntax.Measures {
		c := r.result(rows, item.Alias.Text, r.matchChecker(measuring, nil).Value(item.Value), item.Alias)
		if call, ok := item.Value.(*ast.Call); ok && strings.EqualFold(call.Name.Text, "MATCH_ROWTIME") {
			c.time = r.matchTime
		} else if ok && strings.EqualFold(call.Name.Text, "MATCH_PROCTIME") {
			c.time = &timeAttribute{isProcessing: true}
		}
	}
}

func (r *recognition) build(d demand) *plan.Node {
	results := plan.NewProjection(r.binder.Plan)
	for _, v := range d.columns() {
		if results.Append(r.values[v.ID], v); r.misplaced[v.ID] {
			r.binder.Errorf(r.syntax.PartitionBy[0].Place(), "these keys are not in the order of the table's columns, so Flink would give %s the values of another", v.Name).
				Hintf("list them in that order: %s", strings.Join(r.from.names(), ", "))
			return d.refused()
		}
	}
	project := results.Project()
	op := &plan.Recognize{Recognize: r.op, Columns: project.Columns}
	op.Items, op.ByEventTime = project.Items, !r.time.time.isProcessing
	input := r.input(op)
	rows, lag := r.binder.inOrder(r.from, r.time, r.syntax.Order, input.Items...)
	rows = rows.Under(input, r.binder.role("matched"), r.binder.place(r.syntax))
	if len(r.order) > 0 {
		rows = rows.Under(&plan.TopN{Order: r.order}, r.binder.role("order"), r.binder.place(r.syntax.Order))
	}
	r.matchTime.lag = lag
	op.Items = exprs.RewriteAll(op.Items, func(e expr.Expr) expr.Expr {
		if v, ok := e.(*expr.Variable); ok && v == r.rowTime {
			return streamTime(lag, v.T)
		}
		return nil
	})
	return d.filter(r.binder, rows.Under(op, r.binder.role("match"), r.binder.place(r.syntax)))
}

// input gives the operator the recalls and aggregates that it reads, and returns what it needs of each row.
func (r *recognition) input(op *plan.Recognize) *plan.Project {
	needed := slices.Clone(op.Keys)
	for _, key := range r.order {
		needed = append(needed, key.Value)
	}
	for _, v := range plan.Read(plan.Evaluated(op)...) {
		if call, isCall := r.calls[v.ID]; isCall {
			op.Calls, op.Results, needed = append(op.Calls, call), append(op.Results, v), append(needed, call.Inputs()...)
		} else if recall, isRecall := r.recalls[v.ID]; isRecall {
			op.Recalled, needed = append(op.Recalled, v), append(needed, recall.of)
		} else if v != r.rowTime {
			needed = append(needed, v)
		}
	}
	row, columns := plan.NewProjection(r.binder.Plan), plan.Read(needed...)
	for _, v := range columns {
		row.Append(r.values[v.ID], v)
	}
	for _, v := range op.Recalled {
		at := r.recalls[v.ID]
		op.Recalls = append(op.Recalls, graph.RowRecall{Variable: at.variable, Offset: at.offset, FromLast: at.fromLast, Column: slices.Index(columns, at.of)})
	}
	return row.Project()
}

// streamTime returns the time of the event or timer being handled, less a lag.
func streamTime(lag int64, t types.Type) expr.Expr {
	now := expr.Expr(exprs.Call(expr.EventTime, types.BigInt))
	if lag != 0 {
		now = exprs.Call(expr.Subtract, types.BigInt, now, &expr.Literal{Typed: exprs.Typed(types.BigInt, true), Int: lag})
	}
	return check.Convert(now, t)
}
