package grammar

import (
	"strings"

	"github.com/cqlgen/cqlgen/grammar/internal/parser"
	"github.com/cqlgen/cqlgen/internal/ast"
)

func (b *builder) query(c parser.IQueryContext) *ast.Query {
	q := &ast.Query{Span: spanOf(c), Into: b.name(c.Name()), Select: &ast.Select{Span: spanOf(c.SelectList())}}
	badItem := false
	for _, item := range c.SelectList().AllSelectItem() {
		badItem = badItem || item.BAD_ITEM() != nil
		q.Select.Items = append(q.Select.Items, b.item(item))
	}
	seen := map[int]bool{}
	for _, clause := range c.AllClause() {
		first := own(clause.GetStart())
		switch {
		case first.isHole():
			q.HasHoles = true
		case !seen[first.kind]:
			seen[first.kind] = true
			b.clause(q, clause)
		case !q.HasHoles:
			b.reporter.Errorf(first.span, "this query already has a %s clause", strings.ToUpper(first.text)).
				Hintf("a query takes each clause once, so merge the two")
			q.HasHoles = true
		}
	}
	if q.From == nil && !q.HasHoles && !badItem {
		b.reporter.Errorf(own(c.SelectList().GetStart()).span, "this SELECT has no FROM").
			Hintf("name the stream to read after the items: SELECT ... FROM stream")
	}
	q.HasHoles = q.HasHoles || q.From == nil
	return q
}

func (b *builder) item(c parser.ISelectItemContext) *ast.Item {
	item := &ast.Item{Span: spanOf(c), Alias: b.name(c.GetAlias()), Qualifier: b.name(c.GetQualifier())}
	if c.BAD_ITEM() != nil {
		item.Value = &ast.BadExpr{Span: item.Span}
	} else {
		item.Value = b.value(c.Expression())
	}
	return item
}

func (b *builder) clause(q *ast.Query, c parser.IClauseContext) {
	span := spanOf(c)
	switch c.GetStart().GetTokenType() {
	case parser.CQLParserFROM:
		q.From = b.from(c.FromClause())
	case parser.CQLParserWHERE:
		q.Where = &ast.Condition{Span: span, Test: b.value(c.Expression())}
	case parser.CQLParserHAVING:
		q.Having = &ast.Condition{Span: span, Test: b.value(c.Expression())}
	case parser.CQLParserON:
		s := c.SqlClause()
		q.SQL = &ast.OnSQL{
			Span: span, Query: b.name(s.GetSql()), Table: b.name(s.GetTable()),
			Args: b.values(s.Expressions()), Results: each(s.GetResults(), b.reference),
		}
	case parser.CQLParserUSING:
		q.Using = &ast.Using{Span: span, Name: b.name(c.Name())}
		if c.InlineWindow() != nil {
			q.Using.Window = b.window(c.InlineWindow())
		}
	case parser.CQLParserGROUP:
		q.Group = &ast.Group{Span: span, Over: b.bracketWindow(c.BracketWindow()), Keys: b.values(c.Expressions())}
	case parser.CQLParserPARALLEL:
		q.Parallel = amount(c.Amount())
	default:
		panic("grammar: unknown clause " + c.GetStart().GetText())
	}
}

func (b *builder) from(c parser.IFromClauseContext) *ast.From {
	from := &ast.From{Span: spanOf(c)}
	for _, child := range c.GetChildren() {
		switch child := child.(type) {
		case parser.ISourceContext:
			from.Sources = append(from.Sources, b.source(child))
		case parser.IJoinContext:
			source := b.source(child.Source())
			source.Joined, source.On = true, b.value(child.Expression())
			from.Sources = append(from.Sources, source)
		}
	}
	return from
}

func (b *builder) source(c parser.ISourceContext) *ast.Source {
	source := &ast.Source{
		Span: spanOf(c), Name: b.name(c.Name(0)), Window: b.bracketWindow(c.BracketWindow()), Alias: b.name(c.GetAlias()),
	}
	if c.GetBareAlias() != nil {
		source.Alias = nameOf(c.GetBareAlias())
	}
	return source
}
