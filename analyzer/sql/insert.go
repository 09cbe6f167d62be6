package sql

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/cqlgen/cqlgen/analyzer/check"
	"github.com/cqlgen/cqlgen/diag"
	"github.com/cqlgen/cqlgen/grammar/ast"
	"github.com/cqlgen/cqlgen/graph"
	"github.com/cqlgen/cqlgen/plan"
)

// writer is a statement that yields rows.
type writer struct {
	binder *binder
	// table is nil for a bare query.
	table *table
	hints []*ast.Hint
	query *ast.SQLRows
	// rows has a column for each that is written.
	rows *relation
	// position counts the writers before it.
	position int
	// root is nil until it is built.
	root *plan.Node
}

// result binds a bare query. Its name skips those of the tables before it.
func (b *binder) result(q *ast.SQLRows) {
	for b.into == "" || b.objects.versions[b.into] != nil {
		if b.results++; b.results == 1 {
			b.into = "result"
		} else {
			b.into = fmt.Sprint("result", b.results)
		}
	}
	rows := b.query(q)
	b.writers = append(b.writers, &writer{binder: b, query: q, rows: rows.having(rows.visible()), position: len(b.writers)})
}

func (b *binder) insert(s *ast.Insert) {
	b.into = s.Table.Text
	b.checkHints(s.Hints)
	t, rows := b.findTable(s.Table, "INSERT INTO"), b.query(s.Query)
	if t == nil || t.isPartial || rows.isPartial {
		b.writers = append(b.writers, &writer{})
		return
	}
	given := map[string]assigned{}
	for _, constant := range s.Partition {
		if !slices.ContainsFunc(t.PartitionedBy, func(key *ast.Name) bool { return key.Text == constant.Alias.Text }) {
			b.Errorf(constant.Alias.Span, "%s is not PARTITIONED BY %s", t.Name.Text, constant.Alias.Text)
		}
		given[constant.Alias.Text] = assigned{column{value: b.rowChecker(&relation{}, "PARTITION").Value(constant.Value)}, constant.Span}
	}
	targets, selected := b.targets(s, t, given), rows.visible()
	if targets == nil {
		return
	}
	if len(selected) != len(targets) {
		b.Errorf(itemSpan(s.Query, check.MaxWidth), "%s takes %s, but this query gives it %d", t.Name.Text, check.Counted(len(targets), "column"), len(selected)).
			Hintf("they go in by position: %s", strings.Join(targets, ", "))
		return
	}
	for i, name := range targets {
		given[name] = assigned{selected[i], itemSpan(s.Query, i)}
	}
	b.write(t, s.Hints, s.Query, rows, given)
}

// assigned is what a statement puts into a column, and its text.
type assigned struct {
	column
	at diag.Span
}

// written returns the columns that an INSERT fills.
func (t *table) written() []graph.Column {
	return slices.DeleteFunc(slices.Clone(t.stored), func(c graph.Column) bool { return t.column(c.Name).Virtual })
}

// targets returns the names of the columns that a query fills, or nil after an error.
func (b *binder) targets(s *ast.Insert, t *table, constants map[string]assigned) []string {
	open, listed := []string{}, []string{}
	for _, c := range t.written() {
		if _, isConstant := constants[c.Name]; !isConstant {
			open = append(open, c.Name)
		}
	}
	if s.Columns == nil {
		return open
	}
	for _, name := range s.Columns {
		switch {
		case slices.Contains(listed, name.Text):
			b.Errorf(name.Span, "column %s is listed twice", name.Text)
		case slices.Contains(open, name.Text):
			listed = append(listed, name.Text)
			continue
		case t.column(name.Text) != nil:
			b.Errorf(name.Span, "column %s cannot be written, since it is computed, VIRTUAL or set by PARTITION", name.Text).Hintf("leave it out")
		default:
			b.Errorf(name.Span, "unknown column %s in %s", name.Text, t.Name.Text).Suggest(name.Text, "the columns are", func() []string { return open })
		}
		return nil
	}
	return listed
}

func (b *binder) matchedByName(t *table, rows *relation) map[string]assigned {
	given := map[string]assigned{}
	for i, c := range rows.visible() {
		given[c.name] = assigned{c, itemSpan(t.As, i)}
	}
	return given
}

// write converts the values that are given to the table's types. The other columns are NULL.
func (b *binder) write(t *table, hints []*ast.Hint, query *ast.SQLRows, rows *relation, given map[string]assigned) {
	var columns []column
	order := slices.Clone(rows.order)
	for _, target := range t.written() {
		from, isGiven := given[target.Name]
		if !isGiven && target.Type.NotNull && !rows.isPartial {
			b.Errorf(b.statement.Place(), "column %s of %s is NOT NULL, but this statement gives it no value", target.Name, t.Name.Text)
		}
		value, fits := b.Assigned(cmp.Or(from.value, check.Null), target.Type)
		if !fits {
			b.Errorf(from.at, "%s is %s, which cannot go into the %s column %s of %s", b.Quote(from.at), Expressions.SpellType(from.value.Type()), Expressions.SpellType(target.Type), target.Name, t.Name.Text).
				Hintf("convert it with CAST; columns go in by position, whatever their names")
		}
		columns = append(columns, column{name: target.Name, value: value, time: from.time, window: from.window})
		for i, key := range rows.order {
			if isGiven && isSameValue(key.value, from.value) && value.Type().Kind.IsNumber() == key.value.Type().Kind.IsNumber() {
				order[i].value = value
			}
		}
	}
	rows = rows.having(columns)
	rows.order = order
	w := &writer{binder: b, table: t, hints: hints, query: query, rows: rows, position: len(b.writers)}
	b.writers, t.writers = append(b.writers, w), append(t.writers, w)
}
