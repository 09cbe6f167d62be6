package translator

import (
	"slices"

	"github.com/cqlgen/cqlgen/expr"
	"github.com/cqlgen/cqlgen/graph"
	"github.com/cqlgen/cqlgen/internal/checked"
	"github.com/cqlgen/cqlgen/internal/exprs"
)

// query builds the nodes of one query.
type query struct {
	*translator
	*checked.Query
}

// projection is a row to compute.
type projection struct {
	items   []expr.Expr
	columns []graph.Column
}

func (q *query) translate() {
	if q.Siddhi != nil {
		siddhiQuery{q, q.Siddhi}.translate()
		return
	}
	selected := projection{q.Items, q.selectedColumns()}
	var rows feed
	if q.Grouping != nil {
		rows = q.aggregate(selected)
	} else if q.Rolling != nil {
		rows = q.rolling(selected)
	} else {
		rows = q.rows(selected, "select", q.Origins.Select)
	}
	if q.Having != nil {
		rows = q.filter(rows, renamed(q.Having.Condition, selected.columns), "having", q.Origins.Having)
		rows = q.top(rows)
		output := projection{columns: q.Into.Columns}
		for _, item := range q.Having.Output {
			output.items = append(output.items, renamed(item, selected.columns))
		}
		rows = q.project(rows, output, "output", q.Origins.Select)
	}
	q.write(rows)
}

// selectedColumns are those that Items fill. They are the stream's own if HAVING leaves nothing to
// convert or drop, which saves a Map that would only rename.
func (q *query) selectedColumns() []graph.Column {
	if q.Having == nil {
		return q.Into.Columns
	}
	sameType := func(a, b graph.Column) bool { return a.Type == b.Type }
	if slices.EqualFunc(q.Having.Columns, q.Into.Columns, sameType) {
		return q.Into.Columns
	}
	return q.Having.Columns
}

// renamed makes e read the columns at the same positions of a row.
func renamed(e expr.Expr, columns []graph.Column) expr.Expr {
	return exprs.Rewrite(e, func(part expr.Expr) expr.Expr {
		if column, ok := part.(*expr.Column); ok {
			return exprs.Column(expr.Left, columns, column.Index)
		}
		return nil
	})
}

// rows computes p from each row that FROM yields and WHERE keeps.
func (q *query) rows(p projection, role string, origin graph.Origin) feed {
	switch {
	case !q.PairsRows():
		return q.project(q.events(), p, role, origin)
	case q.Distinct != nil:
		return q.distinctPairs(p, role, origin)
	default:
		return q.pairs(p)
	}
}

func (q *query) pairs(p projection) feed {
	switch {
	case q.Join != nil:
		return q.join(p)
	case q.Combine != nil:
		return q.combine(p)
	default:
		return q.statement(p)
	}
}

// events returns the events of a stream, a union or a WITHOUT that WHERE and DISTINCT ON keep.
func (q *query) events() feed { return q.distinct(q.filteredEvents()) }

func (q *query) filteredEvents() feed {
	if q.Without != nil {
		return q.without()
	}
	if q.UnionColumns == nil {
		return q.filter(q.from(0), q.Where, "where", q.Origins.Where)
	}
	var inputs []feed
	for i, stream := range q.From {
		same := projection{exprs.Columns(stream.Columns), q.UnionColumns}
		inputs = append(inputs, q.project(q.from(i), same, "from_"+stream.Name, q.Origins.From))
	}
	return q.filter(q.union(inputs, "union", q.Origins.From), q.Where, "where", q.Origins.Where)
}

// statement runs the terms of WHERE that need no reply ahead of the database.
func (q *query) statement(p projection) feed {
	var before, after []expr.Expr
	for _, term := range exprs.Terms(expr.And, q.Where) {
		if exprs.Sides(term)[expr.Right] {
			after = append(after, term)
		} else {
			before = append(before, term)
		}
	}
	events := q.filter(q.from(0), exprs.Logic(expr.And, before...), "where", q.Origins.Where)
	statement := graph.Statement{
		Text: q.Statement.Text, Args: q.Statement.Args, Reply: &graph.Schema{Columns: q.Statement.Reply},
		Pairing: graph.Pairing{Condition: exprs.Logic(expr.And, after...), Items: p.items},
	}
	var op graph.Operator = &graph.ReadSQL{Statement: statement, ByPosition: q.Statement.ByPosition, Pads: q.Statement.Pads}
	if q.Statement.Writes {
		op = &graph.WriteSQL{Statement: statement}
	}
	return q.node(op, q.schema(p.columns), "sql", q.Origins.SQL, events)
}

// write adds a query's results to its stream, and after the last writer gives the stream its node.
func (q *query) write(rows feed) {
	q.written[q.Into] = append(q.written[q.Into], rows)
	all := q.written[q.Into]
	if len(all) < q.Into.Writers {
		return
	}
	origin := q.Origins.Select
	switch {
	case len(all) > 1:
		origin.Line, origin.Text = origin.QueryLine, "INSERT INTO "+q.Into.Name
		rows = q.union(all, "union", origin)
		rows.node.Tasks = 0
	case rows.node.Stream != "":
		// The query changes nothing, but each named stream has a node of its own.
		rows = q.node(&graph.Map{Items: exprs.Columns(q.Into.Columns)}, rows.node.Schema, "select", origin, rows)
	}
	q.carry(q.Into, rows.node)
	if q.Into.IsOutput {
		origin.Line, origin.Text = origin.QueryLine, "INSERT INTO "+q.Into.Name
		q.node(new(q.Into.Sink), rows.node.Schema, "sink", origin, rows)
	}
}

func (q *query) read(stream *checked.Stream) feed { return q.open(q.carriers[stream]) }

func (q *query) open(n *graph.Node) feed {
	q.feeds++
	return feed{node: n, position: q.Position, opened: q.feeds}
}

// node adds an operator, whose ID is the name of the query's stream and the node's role.
func (q *query) node(op graph.Operator, schema *graph.Schema, role string, origin graph.Origin, inputs ...feed) feed {
	n := q.add(&graph.Node{ID: q.Into.Name + "_" + role, Op: op, Schema: schema, Origin: origin}, inputs...)
	if n.Splittable() {
		n.Tasks = q.Tasks
	}
	return q.open(n)
}

func (q *query) filter(input feed, condition expr.Expr, role string, origin graph.Origin) feed {
	if condition == nil {
		return input
	}
	return q.node(&graph.Filter{Condition: condition}, input.node.Schema, role, origin, input)
}

func (q *query) union(inputs []feed, role string, origin graph.Origin) feed {
	if len(inputs) == 1 {
		return inputs[0]
	}
	return q.node(&graph.Union{}, inputs[0].node.Schema, role, origin, inputs...)
}

// project adds a Map, unless it would change nothing.
func (q *query) project(input feed, p projection, role string, origin graph.Origin) feed {
	schema := q.schema(p.columns)
	identity := schema == input.node.Schema
	for i, item := range p.items {
		column, ok := item.(*expr.Column)
		identity = identity && ok && column.Index == i
	}
	if identity {
		return input
	}
	return q.node(&graph.Map{Items: p.items}, schema, role, origin, input)
}
