package cqlgen.runtime.storm;

import cqlgen.runtime.operator.Expression;
import cqlgen.runtime.round.Batch;
import java.io.Serializable;

/**
 * One reader of a stage's rows, as the stage sees it.
 *
 * @param key chooses the task for a row, or is null if any will do
 * @param order its place among the readers in depth-first order, or {@link #LAST_STOP}
 */
record Reader<T>(Edge<Batch<T>> edge, Expression<T, ?> key, int order) implements Serializable {
  /** The order of an output, whose events never meet those of another reader again. */
  static final int LAST_STOP = -1;

  boolean leadsOn() {
    return order != LAST_STOP;
  }
}
