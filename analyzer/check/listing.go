package check

import (
	"github.com/cqlgen/cqlgen/expr"
	"github.com/cqlgen/cqlgen/goruntime/value"
	"github.com/cqlgen/cqlgen/grammar/ast"
	"github.com/cqlgen/cqlgen/graph"
	"github.com/cqlgen/cqlgen/internal/exprs"
	"github.com/cqlgen/cqlgen/types"
)

func init() {
	aggregations["listagg"], aggregations["array_agg"], aggregations["collect"] = (*aggregation).listagg, (*aggregation).arrayAgg, (*aggregation).collect
	aggregations["json_arrayagg"], aggregations["json_objectagg"] = (*aggregation).jsonArray, (*aggregation).jsonObject
}

// gathered is the ARRAY of a value in each row that counts, or NULL if none does.
func (a *aggregation) gathered(x expr.Expr, keepsNull bool) expr.Expr {
	item, t := exprs.Pack(x), types.ArrayOf(nullable(x.Type()))
	if !keepsNull && !x.Type().NotNull {
		item = exprs.CaseAs(item.Type(), nil, []expr.When{{Test: IsPresent(x), Then: item}}, nullOf(item.Type()))
	}
	list := a.checker.AddCall(a.group, a.syntax, graph.AggregateCall{Func: graph.Listing, Arg: a.filtered(item)})
	if !IsValid(list) {
		return Invalid
	}
	// The accumulators of DISTINCT keep no order.
	if a.syntax.Distinct {
		return exprs.CallAs("array_distinct", t, list)
	}
	return retyped(list, t)
}

// keepsNull reads the phrases, which may be just the two given.
func (a *aggregation) keepsNull(keeps, skips string, byDefault bool) bool {
	for _, phrase := range a.syntax.Phrases {
		if byDefault = phrase.Words == keeps; !byDefault && phrase.Words != skips {
			a.checker.strayPhrase(a.syntax, phrase)
		}
	}
	return byDefault
}

func (a *aggregation) arrayAgg() expr.Expr {
	return a.gathered(a.args[0].Expr, a.keepsNull("RESPECT NULLS", "IGNORE NULLS", true))
}

func (a *aggregation) listagg() expr.Expr {
	separator := exprs.String(",")
	if len(a.args) > 1 {
		if _, isConstant := a.args[1].Syntax.(*ast.String); !isConstant {
			a.checker.Errorf(a.args[1].Syntax.Place(), "%s needs its separator as text in quotes", a.name).Hintf("for example: %s(x, ', ')", a.name)
			return Invalid
		}
		separator = a.args[1].Expr
	}
	if texts := a.gathered(a.args[0].Expr, false); IsValid(texts) {
		return called("array_join", texts, separator)
	}
	return Invalid
}

func (a *aggregation) collect() expr.Expr {
	list, t := a.gathered(a.args[0].Expr, false), types.NestedOf(types.Multiset, types.Field{Type: a.args[0].Type()})
	if !IsValid(list) {
		return Invalid
	}
	none := &expr.Literal{Typed: expr.Typed{T: list.Type()}, Text: value.ListOf()}
	none.T.NotNull = true
	return exprs.CallAs("tally", t, called(expr.Coalesce, list, none))
}

// jsonValue is NULL for a value that is to be left out.
func (a *aggregation) jsonValue(arg Operand, keepsNullByDefault bool) expr.Expr {
	text := a.checker.jsonOf(arg)
	if a.keepsNull("NULL ON NULL", "ABSENT ON NULL", keepsNullByDefault) && IsValid(text) {
		return orText(text, "null")
	}
	return text
}

func enclosed(open string, texts expr.Expr, end string) expr.Expr {
	return appended(exprs.String(open), orText(called("array_join", texts, exprs.String(",")), ""), exprs.String(end))
}

func (a *aggregation) jsonArray() expr.Expr {
	text := a.jsonValue(a.args[0], false)
	if !IsValid(text) {
		return Invalid
	}
	if texts := a.gathered(text, false); IsValid(texts) {
		return enclosed("[", texts, "]")
	}
	return Invalid
}

func (a *aggregation) jsonObject() expr.Expr {
	key, text := a.args[0].Expr, a.jsonValue(a.args[1], true)
	if !IsValid(text) {
		return Invalid
	}
	t := types.RowOf(types.Field{Name: "key", Type: Null.Type()}, types.Field{Name: "value", Type: Null.Type()})
	rows := a.gathered(exprs.Construct(t, key, text), true)
	if !IsValid(rows) {
		return Invalid
	}
	row := exprs.ThisElement(t)
	member := appended(a.checker.asJSON(exprs.FieldOf(row, 0)), exprs.String(":"), exprs.FieldOf(row, 1))
	return enclosed("{", exprs.Each(exprs.CallAs("by_unique_keys", rows.Type(), rows), member), "}")
}
