package check

import (
	"slices"
	"strings"

	"github.com/cqlgen/cqlgen/catalog"
	"github.com/cqlgen/cqlgen/expr"
	"github.com/cqlgen/cqlgen/goruntime/value"
	"github.com/cqlgen/cqlgen/grammar/ast"
	"github.com/cqlgen/cqlgen/internal/exprs"
	"github.com/cqlgen/cqlgen/types"
)

func init() {
	for shape, id := range map[string]expr.Func{"VALUE": ast.IsJSON, "SCALAR": ast.IsJSONScalar, "ARRAY": ast.IsJSONArray, "OBJECT": ast.IsJSONObject} {
		rules[string(id)] = spelt(string(id), func(_ Checker, _ *ast.Call, args []Operand) expr.Expr {
			return IsTrue(called("is_json", args[0].Expr, exprs.String(shape)))
		})
	}
	rules["json_exists"], rules["json_value"], rules["json_query"] = withPath(jsonExists), withPath(jsonValue), withPath(jsonQuery)
	rules["json_object"], rules["json_array"] = jsonObject, jsonArray
	rules["json_string"] = spelt("json_string", func(c Checker, _ *ast.Call, args []Operand) expr.Expr { return c.jsonOf(args[0]) })
}

// jsonRead is a call that follows a path, with the phrases that are still to be read.
type jsonRead struct {
	checker    Checker
	text, path expr.Expr
	phrases    []*ast.Phrase
	// result is the type after RETURNING, which has its place.
	result    types.Type
	returning *ast.Phrase
}

func withPath(build func(*jsonRead) expr.Expr) rule {
	return func(c Checker, call *ast.Call, given []Operand) expr.Expr {
		args := c.arguments(c.Dialect.Name(call), catalog.FunctionOf("json_value"), given)
		if args == nil {
			return Invalid
		}
		if path, isConstant := constantText(args[1].Expr); isConstant && !value.IsJSONPath(path) {
			c.Errorf(args[1].Syntax.Place(), "the JSON path %s is not supported", c.Quote(args[1].Syntax)).
				Hintf("its steps are .name, ['name'], [1], [1, 2], [1:3], [*], ..name and .length()")
			return Invalid
		}
		r := &jsonRead{checker: c, text: args[0].Expr, path: args[1].Expr, phrases: slices.Clone(call.Phrases), result: types.Type{Kind: types.Text}}
		result := build(r)
		if len(r.phrases) > 0 && IsValid(result) {
			return c.strayPhrase(call, r.phrases[0])
		}
		return result
	}
}

// take removes and returns the first phrase that passes a test, or nil.
func (r *jsonRead) take(suits func(words string) bool) (phrase *ast.Phrase) {
	if at := slices.IndexFunc(r.phrases, func(p *ast.Phrase) bool { return suits(p.Words) }); at >= 0 {
		phrase = r.phrases[at]
		r.phrases = slices.Delete(r.phrases, at, at+1)
	}
	return phrase
}

func (r *jsonRead) takeReturning() {
	if r.returning = r.take(func(words string) bool { return words == "RETURNING" }); r.returning != nil {
		r.result = r.checker.Type(r.returning.Type)
	}
}

func (r *jsonRead) wrongReturning(allowed string) expr.Expr {
	if IsKnown(r.result) {
		r.checker.Errorf(r.returning.Span, "RETURNING takes %s here, not %s", allowed, r.checker.Dialect.SpellType(r.result)).Hintf("leave it out, and CAST the text")
	}
	return Invalid
}

// behaviour reads what to do ON EMPTY or ON ERROR, as the runtimes take it. The choices have that for the words before ON.
func (r *jsonRead) behaviour(event, fallback string, choices map[string]string) expr.Expr {
	phrase := r.take(func(words string) bool {
		choice, suits := strings.CutSuffix(words, " ON "+event)
		return suits && (choices[choice] != "" || choice == "ERROR")
	})
	switch {
	case phrase == nil:
		return exprs.String(fallback)
	case strings.HasPrefix(phrase.Words, "ERROR"):
		return exprs.String("ERROR")
	case phrase.Value == nil:
		return exprs.String(choices[strings.TrimSuffix(phrase.Words, " ON "+event)])
	}
	given := r.checker.Value(phrase.Value)
	text := r.checker.Coerced(given, types.Type{Kind: types.Text}, false)
	if text == nil || given != Null && IsValid(given) && r.result.Kind != types.Text && !isAssignable(given.Type(), r.result) {
		r.checker.Errorf(phrase.Value.Place(), "this DEFAULT is %s, but the result is %s", r.checker.Dialect.SpellType(given.Type()), r.checker.Dialect.SpellType(r.result))
		return Invalid
	}
	if !IsValid(text) {
		return Invalid
	}
	return orText(appended(exprs.String("="), text), "NULL")
}

func (r *jsonRead) call(id expr.Func, further ...expr.Expr) expr.Expr {
	if !allValid(further) {
		return Invalid
	}
	return called(id, append([]expr.Expr{r.text, r.path}, further...)...)
}

func jsonExists(r *jsonRead) expr.Expr {
	return r.call("json_has", r.behaviour("ERROR", "=false", map[string]string{"TRUE": "=true", "FALSE": "=false", "UNKNOWN": "NULL"}))
}

func jsonValue(r *jsonRead) expr.Expr {
	r.takeReturning()
	name := map[types.Kind]string{types.Text: "STRING", types.Boolean: "BOOLEAN", types.Integer: "INT", types.Double: "DOUBLE"}[r.result.Kind]
	if name == "" {
		return r.wrongReturning("STRING, BOOLEAN, INT or DOUBLE")
	}
	choices := map[string]string{"NULL": "NULL", "DEFAULT": "="}
	return Widen(r.call("json_scalar", exprs.String(name), r.behaviour("EMPTY", "NULL", choices), r.behaviour("ERROR", "NULL", choices)), r.result.Kind)
}

func jsonQuery(r *jsonRead) expr.Expr {
	id, wrapper, choices := expr.Func("json_elements"), "WITHOUT", map[string]string{"NULL": "NULL", "EMPTY ARRAY": "=[]"}
	if r.takeReturning(); r.result.Kind == types.Text {
		id, choices["EMPTY OBJECT"] = "json_part", "={}"
	} else if r.result.Kind != types.Array || r.result.Part(0).Kind != types.Text {
		return r.wrongReturning("STRING or ARRAY<STRING>")
	}
	if phrase := r.take(func(words string) bool { return strings.HasSuffix(words, "WRAPPER") }); phrase != nil && strings.HasPrefix(phrase.Words, "WITH ") {
		if wrapper = "UNCONDITIONAL"; strings.HasPrefix(phrase.Words, "WITH CONDITIONAL") {
			wrapper = "CONDITIONAL"
		}
	}
	return r.call(id, exprs.String(wrapper), r.behaviour("EMPTY", "NULL", choices), r.behaviour("ERROR", "NULL", choices))
}

func jsonArray(c Checker, call *ast.Call, args []Operand) expr.Expr {
	return c.jsonList(call, args, "json_of_elements", 1, "ABSENT ON NULL")
}

func jsonObject(c Checker, call *ast.Call, args []Operand) expr.Expr {
	for i := 0; i < len(args); i += 2 {
		name := &args[i]
		if !c.Want(c.Dialect.Name(call), catalog.Param{Takes: types.Of(types.Text), Noun: "text for a name", As: types.Text}, *name) {
			return Invalid
		}
		if !name.Type().NotNull {
			c.Errorf(name.Syntax.Place(), "a name in %s must not be NULL, but %s may be", c.Dialect.Name(call), c.Quote(name.Syntax)).Hintf("give it a default with COALESCE")
			return Invalid
		}
	}
	return c.jsonList(call, args, "json_of_members", 2, "NULL ON NULL")
}

// jsonList makes JSON of the last of every so many arguments.
func (c Checker) jsonList(call *ast.Call, args []Operand, id expr.Func, step int, onNull string) expr.Expr {
	for _, phrase := range call.Phrases {
		if onNull = phrase.Words; onNull != "NULL ON NULL" && onNull != "ABSENT ON NULL" {
			return c.strayPhrase(call, phrase)
		}
	}
	for i := step - 1; i < len(args); i += step {
		if args[i].Expr = c.jsonOf(args[i]); IsValid(args[i].Expr) && onNull == "NULL ON NULL" {
			args[i].Expr = orText(args[i].Expr, "null")
		}
	}
	if !allValid(args) {
		return Invalid
	}
	return flat(id)(c, call, args)
}

// isJSON reports whether a value comes straight from a function whose text goes into other JSON as it is.
func isJSON(e expr.Expr) bool {
	call, isCall := e.(*expr.Call)
	return isCall && (call.Func == "json" || call.Func == "json_of_members" || call.Func == "json_of_elements")
}

// jsonOf is NULL for NULL.
func (c Checker) jsonOf(arg Operand) expr.Expr {
	if !IsValid(arg.Expr) || isJSON(arg.Expr) {
		return arg.Expr
	}
	if odd, isFit := unfitForJSON(arg.Type()); !isFit {
		c.Errorf(arg.Syntax.Place(), "%s cannot become JSON, since JSON has no %s", c.Quote(arg.Syntax), c.Dialect.SpellType(odd)).Hintf("CAST it to STRING first")
		return Invalid
	}
	return c.asJSON(arg.Expr)
}

func unfitForJSON(t types.Type) (part types.Type, isFit bool) {
	if !(types.Numbers | types.Moments | types.Nested | types.Of(types.Boolean, types.Text, types.Bytes)).Has(t.Kind) ||
		(t.Kind == types.Map || t.Kind == types.Multiset) && t.Part(0).Kind != types.Text {
		return t, false
	}
	for _, field := range t.Fields() {
		if part, isFit = unfitForJSON(field.Type); !isFit {
			return part, false
		}
	}
	return t, true
}

func (c Checker) asJSON(e expr.Expr) expr.Expr {
	spelt := func(e expr.Expr) expr.Expr { return c.Coerced(e, types.Type{Kind: types.Text}, false) }
	switch t := e.Type(); {
	case t.Kind == types.Text:
		return called("json_of_text", e)
	case t.Kind == types.Bytes:
		return c.asJSON(called("to_base64", e))
	case t.Kind.IsFloating():
		return called("json_of_number", spelt(Widen(e, types.Double)))
	case t.Kind == types.Decimal:
		return called("json_of_number", Widen(e, types.Text))
	case t.Kind.IsNested():
		return c.nestedJSON(e)
	case !t.Kind.IsTemporal():
		return Widen(e, types.Text)
	default:
		text := called("replace", spelt(recast(e, types.TimeOf(types.Timestamp, t.Fraction()))), exprs.String(" "), exprs.String("T"))
		if t.Fraction() > 0 {
			text = called("rtrim", called("rtrim", text, exprs.String("0")), exprs.String("."))
		}
		if types.Instants.Has(t.Kind) {
			text = appended(text, exprs.String("Z"))
		}
		return c.asJSON(text)
	}
}

func (c Checker) nestedJSON(e expr.Expr) expr.Expr {
	part := func(e expr.Expr) expr.Expr { return orText(c.asJSON(e), "null") }
	listed := func(open string, texts expr.Expr, end string) expr.Expr {
		return appended(exprs.String(open), exprs.Call("array_join", types.Text, texts, exprs.String(",")), exprs.String(end))
	}
	switch t := e.Type(); t.Kind {
	case types.Array:
		return listed("[", exprs.Each(e, part(exprs.ThisElement(t.Part(0)))), "]")
	case types.Row:
		return unlessNull(e, func(row expr.Expr) expr.Expr {
			var members []expr.Expr
			for i, field := range t.Fields() {
				members = append(members, exprs.String(field.Name), part(exprs.FieldOf(row, i)))
			}
			return called("json_of_members", members...)
		})
	default:
		// A key that is NULL makes this no JSON, and so the row a reject.
		entry := exprs.ThisElement(exprs.EntryOf(t))
		member := appended(part(exprs.FieldOf(entry, 0)), exprs.String(":"), part(exprs.FieldOf(entry, 1)))
		return called("json", listed("{", exprs.Each(exprs.Entries(e), member), "}"))
	}
}
