package sql

import (
	"slices"

	"github.com/cqlgen/cqlgen/analyzer/internal/bind"
	"github.com/cqlgen/cqlgen/expr"
	"github.com/cqlgen/cqlgen/graph"
	"github.com/cqlgen/cqlgen/internal/exprs"
	"github.com/cqlgen/cqlgen/plan"
	"github.com/cqlgen/cqlgen/types"
)

// fill adds the queries of a table's writers, of which this is the first.
func (w *writer) fill(t *table) {
	var roots []*plan.Node
	for _, each := range t.writers {
		roots = append(roots, each.root)
	}
	rows, isFeed := plan.United(roots, w.binder.role("union"), w.root.Place), t.isFeed(w.hints)
	w.timePartitions(t, rows)
	if w.repeatsKeys(t, rows) {
		rows = w.lastOfEachKey(t, rows)
	}
	if !updates(rows) && !isFeed {
		for _, each := range t.writers {
			each.add(each.root, t.output)
		}
		return
	}
	t.output.Writers = 1
	if e := t.output.Sink.Declared; updates(rows) && e != nil && e.Connector == upsertKafka && e.Format != nil {
		e.Format.Settings[graph.MetadataSetting+graph.ChangeColumn] = "change"
	} else if updates(rows) && !isFeed && e != nil && e.Connector == "kafka" {
		w.binder.Errorf(w.binder.statement.Place(), "the Kafka table %s can only take rows that are added, but %s updates its rows", t.Name.Text, w.binder.whyUpdating(rows)).
			Hintf("use the connector %s with a PRIMARY KEY, write the changes with 'format' = '%s', or aggregate within a window", upsertKafka, debezium)
	}
	if e := t.output.Sink.Declared; updates(rows) && e != nil && e.Connector == jdbcName && e.Key == nil {
		w.binder.Errorf(w.binder.statement.Place(), "the jdbc table %s has no PRIMARY KEY, but %s updates its rows", t.Name.Text, w.binder.whyUpdating(rows)).
			Hintf("declare the key by which its rows are replaced and deleted, as in PRIMARY KEY (id) NOT ENFORCED")
	}
	switch {
	case isFeed && updates(rows):
		rows = w.enveloped(w.netted(rows, rows.Known().Key, nil), t.output, true)
	case isFeed:
		rows = w.enveloped(rows, t.output, false)
	case t.isRead && t.isInner():
		reader := w.binder.shared(rows, w.binder.statement)
		rows = reader()
		t.rows, rows = rows.Op.(*plan.Scan).Stream, w.shown(rows, t.output)
	default:
		rows = w.shown(rows, t.output)
	}
	w.add(rows, t.output)
}

// repeatsKeys reports whether a row may have to replace another that has its PRIMARY KEY. A connector's file or topic takes
// rows that are only added as they are, and so do the script's own queries.
func (w *writer) repeatsKeys(t *table, rows *plan.Node) bool {
	if t.PrimaryKey == nil || !updates(rows) && (t.output.Sink.Declared != nil || t.isRead) {
		return false
	}
	key, known := plan.SetOf(keyOf(t, rows)), rows.Known().Key
	if known != nil && !slices.ContainsFunc(known, func(id int) bool { return !key[id] }) {
		return false
	}
	a, isGrouped := w.rows.producer.(*aggregation)
	if !isGrouped || a.among == nil || len(a.sets) > 1 || len(t.writers) > 1 {
		return true
	}
	// Any of its bounds tells a window from the others, but for the start of one that cumulates.
	isWritten := func(test func(column) bool) bool {
		return slices.ContainsFunc(w.rows.columns, func(c column) bool { return t.isKey(c.name) && test(c) })
	}
	return !isWritten(func(c column) bool {
		return c.window.of != nil && (c.window.part != windowStart || a.among.function != cumulate)
	}) ||
		slices.ContainsFunc(a.keys, func(k *groupKey) bool {
			return k.result.window.of == nil && !isWritten(func(c column) bool { return isSameValue(withoutNullCheck(c.value), k.result.value) })
		})
}

func withoutNullCheck(value expr.Expr) expr.Expr {
	if cast, ok := value.(*expr.Cast); ok && isOfType(cast.Arg, cast.T) {
		return widened(cast.Arg)
	}
	return widened(value)
}

func isSameValue(a, b expr.Expr) bool {
	var ids exprs.Identities
	return ids.Of(a) == ids.Of(b)
}

func keyOf(t *table, rows *plan.Node) []*expr.Variable {
	return slices.DeleteFunc(slices.Clone(rows.Columns()), func(v *expr.Variable) bool { return !t.isKey(v.Name) })
}

// lastOfEachKey has the newest row with each PRIMARY KEY. If that is taken back, the one before it returns.
func (w *writer) lastOfEachKey(t *table, rows *plan.Node) *plan.Node {
	op := &plan.Rank{Rank: graph.Rank{Keys: bind.Values(keyOf(t, rows)), NewestFirst: true, Limit: 1, Retracted: updates(rows)}}
	growth := map[bool]string{false: "the row of each key is kept for ever, since a later one replaces it"}[op.Retracted]
	op.Life = w.binder.bound(rows, w.binder.timeToLive(), t.PrimaryKey[0], growth)
	return w.binder.updating(op, "last", "the PRIMARY KEY of "+t.Name.Text, t.PrimaryKey[0], rows)
}

// shown returns rows that are only added as they are. Of others it returns the changes, and gives the stream their column.
func (w *writer) shown(rows *plan.Node, into *plan.Stream) *plan.Node {
	if !updates(rows) {
		return rows
	}
	if i := slices.IndexFunc(into.Columns, func(c graph.Column) bool { return plan.Fold(c.Name) == graph.ChangeColumn }); i >= 0 {
		w.binder.Errorf(itemSpan(w.query, i), "a result that updates cannot have a column %s, which is the name for the kind of change", into.Columns[i].Name).Hintf("rename it")
	}
	key := rows.Known().Key
	if e := into.Sink.Declared; e != nil && e.Key != nil {
		// An update that changes the PRIMARY KEY deletes one row, and adds another.
		key = nil
		for _, v := range keyOf(w.table, rows) {
			key = append(key, v.ID)
		}
	}
	net := w.netted(rows, key, w.finalOrder(rows))
	into.Columns = slices.Insert(slices.Clone(into.Columns), 0, graph.Column{Name: graph.ChangeColumn, Type: net.Columns()[0].T})
	return net
}

// finalOrder returns the keys of an ORDER BY as columns of some rows, up to the first that is none.
func (w *writer) finalOrder(rows *plan.Node) (order []sortColumn) {
	for _, key := range w.rows.order {
		i := slices.IndexFunc(w.rows.columns, func(c column) bool { return isSameValue(c.value, key.value) })
		if i < 0 {
			if w.query.Range == nil && w.query.Order != nil {
				w.binder.Errorf(key.syntax.Value.Place(), "the final table can only be sorted by its own columns, but %s is none", w.binder.Quote(key.syntax.Value)).Hintf("select it too")
			}
			break
		}
		key.value = rows.Columns()[i]
		order = append(order, key)
	}
	return order
}

func (w *writer) netted(rows *plan.Node, key []int, order []sortColumn) *plan.Node {
	op := &plan.Net{Net: graph.Net{IsKeyed: key != nil, Order: sortKeys(order)}, Change: w.binder.Plan.NewVariable(graph.ChangeColumn, types.Type{Kind: types.Text, NotNull: true})}
	for _, v := range rows.Columns() {
		if key == nil || slices.Contains(key, v.ID) {
			op.Keys, op.Order = append(op.Keys, v), append(op.Order, graph.SortKey{Value: v})
		}
	}
	return rows.Under(op, w.binder.role("changes"), w.root.Place)
}
