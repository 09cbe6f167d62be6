package sql

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/cqlgen/cqlgen/analyzer/check"
	"github.com/cqlgen/cqlgen/expr"
	"github.com/cqlgen/cqlgen/grammar/ast"
	"github.com/cqlgen/cqlgen/internal/exprs"
	"github.com/cqlgen/cqlgen/types"
)

var (
	rankingFunctions = []string{"ROW_NUMBER", "RANK", "DENSE_RANK"}
	// wholePartitionFunctions would need rows that are still to come.
	wholePartitionFunctions = []string{"LEAD", "NTILE", "CUME_DIST", "PERCENT_RANK", "NTH_VALUE"}

	numberType = types.Type{Kind: types.BigInt, NotNull: true}
	truthType  = types.Type{Kind: types.Boolean, NotNull: true}
)

// overClauses collects the calls with OVER of one SELECT.
type overClauses struct {
	binder *binder
	groups *grouping
	named  []*ast.OverWindow
	// all has one for each different window, and known the same by what they say.
	all        []*over
	known      map[string]*over
	identities exprs.Identities
}

// frame says which rows up to the present one an aggregate covers: so many before it, or those of so many milliseconds.
type frame struct {
	countsRows bool
	preceding  int64
}

const unbounded = -1

type sortColumn struct {
	column
	syntax *ast.SortKey
}

func (o *overClauses) checker(scope *relation, clause string) check.Checker {
	return o.groups.checkerWith(scope, clause, func(call *ast.Call) expr.Expr {
		before := o.binder.Errors()
		if value := o.call(scope, call); o.binder.Errors() == before && !scope.isPartial {
			return value
		}
		return check.Invalid
	})
}

func (o *overClauses) call(scope *relation, call *ast.Call) expr.Expr {
	name, c := strings.ToUpper(call.Name.Text), o.groups.checker(scope, "OVER")
	spec, ranks := o.resolved(call.Over), slices.Contains(rankingFunctions, name)
	switch {
	case spec == nil:
	case slices.Contains(wholePartitionFunctions, name):
		o.binder.Errorf(call.Name.Span, "%s is not supported, since a stream has only the rows so far", name).Hintf("LAG reads an earlier row")
	case !ranks && name != "LAG" && !o.binder.Dialect.IsAggregate(call):
		o.binder.Errorf(call.Name.Span, "%s is no aggregate, so it takes no OVER", call.Name.Text)
	case (ranks || name == "LAG") && spec.Frame != nil:
		o.binder.Errorf(spec.Frame.Span, "%s takes no ROWS or RANGE", name).Hintf("leave it out")
	case (ranks || name == "LAG") && (call.Distinct || call.Filter != nil || call.Star || slices.ContainsFunc(call.Phrases, ignoresNulls)):
		o.binder.Errorf(call.Span, "%s takes no *, DISTINCT, FILTER or IGNORE NULLS", name)
	case ranks && len(call.Args) > 0:
		o.binder.Errorf(call.Span, "%s takes no arguments", name)
	default:
		w := o.window(c, scope, spec, name == "ROW_NUMBER", call)
		switch {
		case w == nil:
		case ranks:
			return w.number(call)
		case name == "LAG":
			return w.lag(c, call)
		default:
			return o.binder.aggregate(c, &w.group, call)
		}
	}
	return check.Invalid
}

func ignoresNulls(phrase *ast.Phrase) bool { return phrase.Words != "RESPECT NULLS" }

// resolved fills in a window from those that it extends. It returns nil after an error.
func (o *overClauses) resolved(w *ast.OverWindow) *ast.OverWindow {
	whole := *w
	for depth := 0; whole.Base != nil; depth++ {
		i := slices.IndexFunc(o.named, func(named *ast.OverWindow) bool { return strings.EqualFold(named.Name.Text, whole.Base.Text) })
		if i < 0 || depth == len(o.named) {
			o.binder.Errorf(whole.Base.Span, "unknown window %s", whole.Base.Text).Hintf("declare it after WHERE: WINDOW %s AS (PARTITION BY key ORDER BY time)", whole.Base.Text)
			return nil
		}
		base := o.named[i]
		if whole.PartitionBy == nil {
			whole.PartitionBy = base.PartitionBy
		}
		whole.Base, whole.Order, whole.Frame = base.Base, cmp.Or(whole.Order, base.Order), cmp.Or(whole.Frame, base.Frame)
	}
	return &whole
}

// window returns the one that calls with this specification share, or nil after an error.
func (o *overClauses) window(c check.Checker, scope *relation, spec *ast.OverWindow, numbersRows bool, call *ast.Call) *over {
	w := &over{binder: o.binder, at: call, numbersRows: numbersRows, group: check.Group{MayBeEmpty: true}}
	if spec.Order == nil {
		o.binder.Errorf(call.Span, "OVER without ORDER BY is not supported").Hintf("add ORDER BY and a time attribute, to cover the rows so far; or join the rows to a GROUP BY")
		return nil
	}
	if len(spec.PartitionBy)+len(spec.Order.Keys) > check.MaxWidth {
		o.binder.Errorf(spec.Span, "this window has too many keys: the limit is %d", check.MaxWidth)
		return nil
	}
	isValid := w.readFrame(spec.Frame)
	identity := fmt.Sprint(w.frame, numbersRows)
	for _, syntax := range spec.PartitionBy {
		key := o.binder.column(c, scope, syntax)
		w.partition, isValid = append(w.partition, key), isValid && check.IsValid(key.value)
		identity += fmt.Sprint(" ", o.identities.Of(key.value))
	}
	w.partition = append(w.partition, o.binder.parameters(scope)...)
	for _, syntax := range spec.Order.Keys {
		key := sortColumn{o.binder.column(c, scope, syntax.Value), syntax}
		w.order, isValid = append(w.order, key), isValid && o.binder.canSort(key)
		identity += fmt.Sprint(",", o.identities.Of(key.value), syntax.Descending, syntax.Nulls)
	}
	if !isValid {
		return nil
	}
	if o.known == nil {
		o.known = map[string]*over{}
	}
	if o.known[identity] == nil {
		o.known[identity], o.all = w, append(o.all, w)
	}
	return o.known[identity]
}

func (w *over) readFrame(f *ast.Frame) (isValid bool) {
	if w.frame = (frame{countsRows: w.numbersRows, preceding: unbounded}); f == nil {
		return true
	}
	w.countsRows = f.CountsRows
	switch distance := f.Start.Distance; {
	case f.Start.Following || f.End.Unbounded || f.End.Distance != nil:
		w.binder.Errorf(f.Span, "a frame that does not end at the current row is not supported").Hintf("write BETWEEN … PRECEDING AND CURRENT ROW")
		return false
	case f.Start.Unbounded:
		return true
	case distance == nil:
		w.preceding = 0
		return true
	case f.CountsRows:
		count := wholeNumber(distance)
		if isValid = count >= 0 && count < math.MaxInt32; !isValid {
			w.binder.Errorf(distance.Place(), "ROWS needs a whole number from 0 to %d, not %s", math.MaxInt32-1, w.binder.Quote(distance)).Hintf("RANGE takes an interval")
		}
		w.preceding = int64(count)
		return isValid
	default:
		if w.preceding, isValid = w.binder.duration(distance, "RANGE"); isValid && w.preceding < 0 {
			w.binder.Errorf(distance.Place(), "RANGE needs an interval that is not negative")
			return false
		}
		return isValid
	}
}

// apply puts a producer for each window under the selected rows. It also returns the columns of from as they are then.
func (o *overClauses) apply(selected, from *relation) (rows, scope *relation) {
	rows, scope = selected.having(slices.Clone(selected.columns)), from.having(slices.Clone(from.columns))
	for i, w := range o.all {
		if slices.ContainsFunc(w.reads(), w.own().Touches) {
			o.binder.Errorf(w.at.Place(), "OVER cannot read the result of the same window").Hintf("select that in a sub-query")
		}
		w.of = rows
		p, remark := w.producer()
		rows = &relation{producer: p, columns: slices.Clone(rows.columns), isPartial: rows.isPartial}
		lists := [][]column{rows.columns, scope.columns}
		for _, later := range o.all[i+1:] {
			lists = append(lists, later.partition)
			for j, key := range later.order {
				later.order[j].column = remark(key.column)
			}
		}
		for _, list := range lists {
			for j, c := range list {
				list[j] = remark(c)
			}
		}
	}
	return rows, scope
}
