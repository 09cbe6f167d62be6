package translator

import (
	"maps"
	"slices"

	"github.com/cqlgen/cqlgen/expr"
	"github.com/cqlgen/cqlgen/graph"
	"github.com/cqlgen/cqlgen/internal/checked"
	"github.com/cqlgen/cqlgen/internal/exprs"
)

// entrance is where a stream enters a partition. All of the partition's queries share it.
type entrance struct {
	partition *checked.Partition
	// stream is nil for the keys of all streams that have one.
	stream *checked.Stream
}

// input reads a stream. In a partition, its rows then end with the key of their instance.
func (q siddhiQuery) input(stream *checked.Stream) feed {
	if q.Partition == nil || q.Partition.Inner[stream] {
		return q.read(stream)
	}
	at := entrance{q.Partition, stream}
	if q.entrances[at] == nil {
		q.entrances[at] = q.enter(stream).node
	}
	return q.open(q.entrances[at])
}

func (q siddhiQuery) enter(stream *checked.Stream) feed {
	key := q.Partition.Key
	columns := withColumn(stream.Columns, key)
	var routed []feed
	var origin graph.Origin
	for _, route := range q.Partition.Routes {
		if route.Stream == stream {
			origin = route.Origin
			events := q.filter(q.read(stream), route.Condition, stream.Name+"_route", origin)
			routed = append(routed, q.project(events, projection{append(exprs.Columns(stream.Columns), route.Key), columns}, stream.Name+"_key", origin))
		}
	}
	if len(routed) > 0 {
		return q.union(routed, stream.Name+"_keyed", origin)
	}
	op := &graph.Broadcast{Key: exprs.Column(expr.Left, []graph.Column{q.Partition.Key}, 0)}
	for i := range stream.Columns {
		op.Items = append(op.Items, exprs.Column(expr.Right, stream.Columns, i))
	}
	op.Items = append(op.Items, &expr.GroupKey{Typed: expr.Typed{T: key.Type}, Name: key.Name})
	copies := q.node(op, q.schema(columns), "broadcast", q.Origins.From, q.keys(), q.read(stream))
	// Its state is filed under its ID, which must not depend on which of the partition's queries comes first.
	copies.node.ID = stream.Name + "_broadcast"
	return copies
}

// keys yields the key of each event that enters the partition with one, before any query gets the event.
func (q siddhiQuery) keys() feed {
	at := entrance{partition: q.Partition}
	if q.entrances[at] == nil {
		var keys []feed
		seen := map[*checked.Stream]bool{}
		for _, route := range q.Partition.Routes {
			if !seen[route.Stream] {
				seen[route.Stream] = true
				events := q.input(route.Stream)
				events.position = -1
				keys = append(keys, q.project(events, projection{q.instance(events, expr.Left), []graph.Column{q.Partition.Key}}, "key", route.Origin))
			}
		}
		q.entrances[at] = q.union(keys, "keys", q.Partition.Routes[0].Origin).node
	}
	return q.open(q.entrances[at])
}

// instance reads the key that a partition's rows end with. It is nil outside a partition.
func (q siddhiQuery) instance(rows feed, side expr.Side) []expr.Expr {
	if q.Partition == nil {
		return nil
	}
	columns := rows.node.Schema.Columns
	return []expr.Expr{exprs.Column(side, columns, len(columns)-1)}
}

// writeInner adds a query's results to an inner stream. That has no name in the graph, since
// another partition may use the same.
func (q siddhiQuery) writeInner(rows feed) {
	if q.isShared(rows.node) {
		// The query changes nothing, but its readers must get a row in its turn, ahead of later queries.
		rows = q.node(&graph.Map{Items: exprs.Columns(rows.node.Schema.Columns)}, rows.node.Schema, "select", q.Origins.Select, rows)
	}
	q.written[q.Into] = append(q.written[q.Into], rows)
	if all := q.written[q.Into]; len(all) == q.Into.Writers {
		q.carriers[q.Into] = q.union(all, "union", q.Origins.Select).node
	}
}

// isShared reports whether other queries can read a node.
func (q siddhiQuery) isShared(n *graph.Node) bool {
	return slices.Contains(slices.Collect(maps.Values(q.carriers)), n) || slices.Contains(slices.Collect(maps.Values(q.entrances)), n)
}
