package sql

import (
	"slices"

	"github.com/cqlgen/cqlgen/analyzer/check"
	"github.com/cqlgen/cqlgen/analyzer/internal/bind"
	"github.com/cqlgen/cqlgen/expr"
	"github.com/cqlgen/cqlgen/grammar/ast"
	"github.com/cqlgen/cqlgen/internal/exprs"
	"github.com/cqlgen/cqlgen/plan"
)

// unnestJoin is the join whose right side is UNNEST, and that side's alias or nil.
type unnestJoin struct {
	*ast.SQLJoin
	alias *ast.Aliased
}

// unnested produces the rows of a relation, each with each element of a collection.
type unnested struct {
	binder *binder
	of     *relation
	op     *plan.Unnest
	at     ast.Node
}

// unnest pairs each row with the elements of its collection.
func (b *binder) unnest(left *relation, s *ast.Unnest, join unnestJoin) *relation {
	var alias *ast.Name
	b = b.binding(s)
	left = b.withParameters(left)
	if join.alias != nil {
		alias = join.alias.Alias
	}
	u := b.rowChecker(left, "UNNEST").Unnest(s, alias, join.Kind == ast.LeftJoin)
	if u == nil || !b.joinsElements(join) {
		return &relation{columns: left.columns, isPartial: true}
	}
	elements := &relation{}
	for i, name := range u.Names {
		elements.columns = append(elements.columns, column{name: name, value: u.Values[i]})
	}
	if alias != nil {
		if left.hasTable(alias.Text) {
			b.Errorf(alias.Span, "FROM has two tables named %s", alias.Text).Hintf("give one another name with AS")
		}
		elements = b.renamed(elements, alias, join.alias.Columns)
	}
	pairs := &relation{
		producer: &unnested{b, left, u.Op, s}, columns: slices.Concat(left.columns, elements.columns), isPartial: left.isPartial || elements.isPartial,
	}
	if join.On == nil || join.Kind == ast.LeftJoin {
		return pairs
	}
	return pairs.meeting(exprs.Terms(expr.And, b.rowChecker(pairs, "ON").Condition(join.On, "ON")), b.place(join.On))
}

// joinsElements reports whether UNNEST can take part in a join, or else an error.
func (b *binder) joinsElements(join unnestJoin) bool {
	switch {
	case join.Kind == ast.RightJoin || join.Kind == ast.FullJoin || join.Natural || join.Using != nil:
		b.Errorf(join.Span, "UNNEST cannot be joined in this way").Hintf("write CROSS JOIN UNNEST(…), or LEFT JOIN UNNEST(…) ON TRUE")
	case join.Kind == ast.LeftJoin && !check.IsAlways(join.On):
		b.Errorf(join.On.Place(), "LEFT JOIN UNNEST takes no condition but ON TRUE").Hintf("test the elements in WHERE")
	default:
		return true
	}
	return false
}

func (u *unnested) build(d demand) *plan.Node {
	own := plan.SetOf(u.op.Element)
	below, above := d.split(func(v *expr.Variable) bool { return own[v.ID] })
	d.terms = above
	carried := slices.DeleteFunc(d.columns(), func(v *expr.Variable) bool { return own[v.ID] })
	rows := u.binder.rows(u.of.meeting(below, d.where), append(bind.Values(carried), u.op.Array)...)
	return d.filter(u.binder, rows.Under(u.op, u.binder.role("unnest"), u.binder.place(u.at)))
}
