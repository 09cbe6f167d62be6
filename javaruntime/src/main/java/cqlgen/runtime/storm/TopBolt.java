package cqlgen.runtime.storm;

import cqlgen.runtime.format.Schema;
import cqlgen.runtime.operator.Expression;
import cqlgen.runtime.operator.Operator;
import cqlgen.runtime.operator.Output;
import cqlgen.runtime.operator.Top;

/** Sorts and limits the rows of each instant. It needs them all, so it has one task. */
public final class TopBolt<T> extends OperatorBolt<T> implements SingleInput<T> {
  private static final long serialVersionUID = 1L;

  private final long limit;
  private final Expression<T, byte[]> order;

  /** A limit of 0 keeps all rows. */
  public TopBolt(String id, Schema<T> schema, long limit, Expression<T, byte[]> order) {
    super(id, schema);
    this.limit = limit;
    this.order = order;
  }

  /** Keeps the first rows in the order that they come. */
  public TopBolt(String id, Schema<T> schema, long limit) {
    this(id, schema, limit, row -> new byte[0]);
  }

  @Override
  public Port<T> input() {
    return new Port<>(this, 0, null);
  }

  @Override
  Operator operator(Output<T> out) {
    return new Top<>(schemaOf(0), order, limit, out);
  }
}
