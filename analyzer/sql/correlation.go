package sql

import (
	"maps"
	"slices"

	"github.com/cqlgen/cqlgen/analyzer/check"
	"github.com/cqlgen/cqlgen/analyzer/internal/bind"
	"github.com/cqlgen/cqlgen/expr"
	"github.com/cqlgen/cqlgen/grammar/ast"
	"github.com/cqlgen/cqlgen/internal/exprs"
	"github.com/cqlgen/cqlgen/plan"
	"github.com/cqlgen/cqlgen/types"
)

// correlation is what a sub-query reads of the rows around it. It is first bound with those values as they are, which
// finds them. Where only its last conditions read them, these become the join's. Otherwise it is bound again, lifted:
// its rows then have a column for each value, by which they are grouped and ranked, and in the end joined.
type correlation struct {
	binder *binder
	at     ast.Node
	query  *ast.SQLRows
	scope  *relation

	all        []*parameter
	identities exprs.Identities
	// readers are the parts of the sub-query that read one, and readAmong the rows that they had then.
	readers   map[ast.Node]bool
	readAmong []relation
	isLifted  bool
	// rows are those around it, once they are built. each is nil until they are shared.
	rows *plan.Node
	each func() *plan.Node
}

// parameter is a value of the rows around a sub-query.
type parameter struct {
	of    *correlation
	value expr.Expr
}

// correlate binds a sub-query for the first time.
func (b *binder) correlate(scope *relation, q *ast.SQLRows, at ast.Node) (*correlation, *relation) {
	c := &correlation{binder: b, at: at, query: q, scope: scope, readers: map[ast.Node]bool{}}
	return c, c.bind()
}

func (c *correlation) inner() *binder {
	inner := *c.binder
	inner.around = c
	return &inner
}

func (c *correlation) bind() *relation {
	before := c.binder.Errors()
	if rows := c.inner().query(c.query); c.binder.Errors() == before && !c.scope.isPartial {
		return rows
	}
	return broken()
}

// lift takes the rows that the sub-query was first bound to, and returns ones that read nothing around them.
func (c *correlation) lift(rows *relation) *relation {
	if len(c.all) == 0 || rows.isPartial {
		return rows
	}
	c.isLifted = true
	if rows = c.bind(); !rows.isPartial && len(c.inner().parameters(rows)) != len(c.all) {
		c.refuse(c.at)
		return broken()
	}
	return rows
}

func (c *correlation) refuse(at ast.Node) {
	c.binder.Errorf(at.Place(), "reading the rows around a sub-query is not supported in this place").Hintf("move the condition to the sub-query's WHERE")
}

// binding returns the binder for a part of a query.
func (b *binder) binding(part ast.Node) *binder {
	inner := *b
	inner.reader = part
	return &inner
}

// outerValue returns what a name means around the sub-query, for one of its rows, or nil.
func (b *binder) outerValue(from *relation, reference *ast.Reference) expr.Expr {
	c := b.around
	if c == nil {
		return nil
	}
	var value expr.Expr
	if len(c.scope.matches(reference)) > 0 || c.scope.isPartial {
		value = c.binder.attribute(c.scope, reference)
	} else {
		value = c.binder.outerValue(c.scope, reference)
	}
	if value == nil || !check.IsValid(value) {
		return value
	}
	i := slices.IndexFunc(c.all, func(p *parameter) bool { return c.identities.Of(p.value) == c.identities.Of(value) })
	if !c.isLifted {
		if c.readers[b.reader], c.readAmong = true, append(c.readAmong, *from); i < 0 {
			c.all = append(c.all, &parameter{c, value})
		}
		return value
	}
	if own := slices.IndexFunc(from.columns, func(own column) bool { return i >= 0 && own.parameter == c.all[i] }); own >= 0 {
		return from.columns[own].value
	}
	c.refuse(reference)
	return check.Invalid
}

// parameters returns the columns in which some rows of the sub-query have the values around it.
func (b *binder) parameters(r *relation) []column {
	return slices.DeleteFunc(slices.Clone(r.columns), func(c column) bool { return c.parameter == nil || c.parameter.of != b.around })
}

// withParameters gives some rows those columns, if the part that is being bound reads them.
func (b *binder) withParameters(rows *relation) *relation {
	if c := b.around; c == nil || !c.isLifted || !c.readers[b.reader] {
		return rows
	}
	return b.around.repeated(rows)
}

// repeated has each row once for each of the different values around the sub-query, unless that is so already.
func (c *correlation) repeated(rows *relation) *relation {
	if rows.isPartial || len(c.inner().parameters(rows)) > 0 {
		return rows
	}
	p := &parameterized{c, rows, map[*parameter]*expr.Variable{}}
	each := &relation{producer: p}
	for _, own := range rows.columns {
		each.columns = append(each.columns, own.untimed())
	}
	for _, value := range c.all {
		p.columns[value] = nullable(c.binder.Plan.NewVariable(check.NameOf(value.value, "outer"), value.value.Type()))
		each.columns = append(each.columns, column{value: p.columns[value], isQualified: true, parameter: value})
	}
	return each
}

// parameterized produces what repeated returns.
type parameterized struct {
	*correlation
	of      *relation
	columns map[*parameter]*expr.Variable
}

func (p *parameterized) build(d demand) *plan.Node {
	own, equals := plan.SetOf(slices.Collect(maps.Values(p.columns))), map[int]expr.Expr{}
	for _, term := range d.terms {
		if call, ok := term.(*expr.Call); ok && call.Func == expr.Equal && !isVolatile(call) {
			for i, arg := range call.Args {
				if v, isPlain := arg.(*expr.Variable); isPlain && own[v.ID] && !own.Touches(call.Args[1-i]) && isOfType(call.Args[1-i], v.T) {
					equals[v.ID] = call.Args[1-i]
				}
			}
		}
	}
	// If each value must equal one of the row's own, it need not be known which of them are asked for.
	if len(equals) == len(own) {
		return (&settled{binder: p.binder, of: p.of, at: p.at, values: equals}).build(d)
	}
	domain := p.domain(p.columns)
	j := p.binder.newJoin(p.at, (&relation{producer: built{p.binder, domain}}).reading(domain.Columns()), p.of.reading(d.without(own)))
	return j.build(d)
}

func isOfType(e expr.Expr, t types.Type) bool {
	own := e.Type()
	own.NotNull, own.Length = t.NotNull, t.Length
	return own == t
}

// domain builds the different values that the rows around the sub-query have.
func (c *correlation) domain(columns map[*parameter]*expr.Variable) *plan.Node {
	if c.each == nil {
		c.each = c.binder.shared(new(*c.rows), c.at)
		*c.rows = *c.each()
	}
	values := &relation{producer: built{c.binder, c.each()}}
	for _, p := range c.all {
		values.columns = append(values.columns, column{value: p.value})
	}
	different, row := c.binder.distinct(values, c.at), plan.NewProjection(c.binder.Plan)
	for i, p := range c.all {
		row.Append(different.columns[i].value, columns[p])
	}
	return c.binder.computedBy(row, different, c.at)
}

// asking produces the rows around a lifted sub-query, which may need them too.
type asking struct {
	*correlation
	of *relation
}

func (a asking) build(d demand) *plan.Node {
	read := append(bind.Values(d.read), a.values()...)
	a.rows = a.binder.rows(a.of.meeting(d.terms, d.where), read...)
	return a.rows
}

// join joins the rows around the sub-query to its own, whose visible columns are those that it selects.
func (c *correlation) join(left, rows *relation) *join {
	if c.isLifted || len(c.all) == 0 || rows.isPartial {
		if c.isLifted {
			left = &relation{producer: asking{c, left}, columns: left.columns}
		}
		j := c.binder.newJoin(c.at, left, rows)
		for _, own := range c.inner().parameters(j.sides[expr.Right]) {
			j.on = append(j.on, isSame(own.parameter.value, own.value))
		}
		return j
	}
	outer := plan.SetOf(plan.Read(c.values()...))
	inner := rows.having(slices.Clone(rows.columns))
	var terms []expr.Expr
	inner.terms = nil
	for _, term := range rows.terms {
		if outer.Touches(term) {
			terms = append(terms, term)
		} else {
			inner.terms = append(inner.terms, term)
		}
	}
	// The columns that the conditions have read keep their marks, by which those may bound the join in time.
	for _, own := range c.readAmong[0].columns {
		if own.timing() != nil {
			inner.columns = append(inner.columns, own.named(column{isQualified: true}))
		}
	}
	marked := inner.columns
	inner.columns = append(slices.Clip(marked), rows.reading(demand{terms: terms}.without(outer)).columns...)
	j := c.binder.newJoin(c.at, left, inner)
	j.on = exprs.RewriteAll(terms, func(e expr.Expr) expr.Expr {
		if i := slices.IndexFunc(marked, func(own column) bool { return own.value == e }); i >= 0 {
			return j.sides[expr.Right].columns[i].value
		}
		return nil
	})
	return j
}

func (c *correlation) values() (values []expr.Expr) {
	for _, p := range c.all {
		values = append(values, p.value)
	}
	return values
}

// partners returns the rows to join, which are lifted only if they must be.
func (c *correlation) partners(rows *relation) *relation {
	outer := plan.SetOf(plan.Read(c.values()...))
	isBuried := func(among relation) bool { return among.producer != rows.producer }
	if slices.ContainsFunc(c.readAmong, isBuried) || slices.ContainsFunc(valuesOf(rows.columns), outer.Touches) {
		return c.lift(rows)
	}
	return rows
}

// asKey returns a value that is never NULL, and tells apart those that another does.
func asKey(value expr.Expr) expr.Expr {
	t := types.RowOf(types.Field{Name: "value", Type: value.Type()})
	t.NotNull = true
	return exprs.Construct(t, value)
}

// isSame is like =, but NULL equals NULL.
func isSame(a, b expr.Expr) expr.Expr {
	if !a.Type().NotNull && !b.Type().NotNull {
		a, b = asKey(a), asKey(b)
	}
	return exprs.Call(expr.Equal, types.Boolean, a, b)
}
