package cqlgen.runtime.storm;

import cqlgen.runtime.operator.Expression;

/** One input of a bolt, to which a stage can send its rows. */
public final class Port<T> {
  final RoundBolt<?> bolt;
  final int input;
  final Expression<T, ?> key;

  /** Rows with equal keys reach the same task. With a null key, any task will do. */
  Port(RoundBolt<?> bolt, int input, Expression<T, ?> key) {
    this.bolt = bolt;
    this.input = input;
    this.key = key;
  }
}
