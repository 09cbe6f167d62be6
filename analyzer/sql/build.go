package sql

import (
	"github.com/cqlgen/cqlgen/expr"
	"github.com/cqlgen/cqlgen/grammar/ast"
	"github.com/cqlgen/cqlgen/graph"
	"github.com/cqlgen/cqlgen/plan"
)

// build makes the plan of a script that was bound without errors.
func (s *script) build() {
	s.inputs, s.roots = map[*plan.Stream]*input{}, map[*plan.Stream][]*plan.Node{}
	for _, w := range s.writers {
		w.build()
	}
	s.checkUpdates()
	for _, in := range s.constants {
		s.settleTime(in)
		s.Plan.Inputs = append(s.Plan.Inputs, &in.Stream)
	}
	for _, t := range s.tables {
		if t.input != nil {
			s.settleTime(t.input)
			s.Plan.Inputs = append(s.Plan.Inputs, &t.input.Stream)
		} else if t.output == nil && s.streams[plan.Fold(t.Name.Text)] == 0 {
			s.Plan.Unread = append(s.Plan.Unread, t.Name.Text)
		}
	}
}

// build adds the writer's query to the plan, after those that write the tables which it reads. The queries of one
// table are added together.
func (w *writer) build() {
	t := w.table
	if t == nil {
		into, names := &plan.Stream{Name: w.binder.streams.Claim(w.binder.into), Writers: 1, IsOutput: true}, plan.Names{}
		for _, c := range w.rows.columns {
			into.Columns = append(into.Columns, graph.Column{Name: names.Claim(c.name), Type: c.value.Type()})
		}
		w.buildRoot(w.binder.Plan.NewVariables(into.Columns))
		w.add(w.shown(w.root, into), into)
		return
	}
	if t.isBegun {
		return
	}
	t.isBegun = true
	t.output = &plan.Stream{Name: w.binder.streams.Claim(t.Name.Text), Columns: t.recorded(t.written(), w.hints), Writers: len(t.writers), IsOutput: true}
	w.binder.declareOutput(t)
	columns := w.binder.Plan.NewVariables(t.written())
	for _, each := range t.writers {
		each.buildRoot(columns)
	}
	t.writers[0].fill(t)
}

func (w *writer) buildRoot(columns []*expr.Variable) {
	w.root = w.binder.project(w.rows, valuesOf(w.rows.columns), columns, selectListOf(w.query))
	if w.query.Range == nil && w.query.Order != nil && w.rows.order != nil && !updates(w.root) {
		w.binder.Errorf(w.query.Order.Keys[0].Value.Place(), "ORDER BY must start with a time attribute, ascending, since a stream has no end").
			Hintf("add a LIMIT to keep the first rows up to date; to sort the results of each window, select window_time and start with that")
	}
	if inputs := w.binder.inputsUnder(w.root); len(inputs) > 1 {
		for _, in := range inputs {
			in.meetsOthers = true
		}
	}
}

func (w *writer) add(root *plan.Node, into *plan.Stream) {
	w.binder.roots[into] = append(w.binder.roots[into], root)
	w.binder.Plan.Add(&plan.Query{Position: w.position, Root: root, Into: into, Place: w.root.Place})
}

func selectListOf(q *ast.SQLRows) ast.Node {
	if s, isSelect := q.Body.(*ast.SQLSelect); isSelect {
		return s.List
	}
	return q
}
