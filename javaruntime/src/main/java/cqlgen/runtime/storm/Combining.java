package cqlgen.runtime.storm;

import cqlgen.runtime.operator.window.Combiner;
import cqlgen.runtime.round.Subtotals;

/**
 * Adds up the rows of frequent keys before they are shuffled, so that the task which has such a key
 * gets only a few for each step of its window.
 */
record Combining<T>(Combiner<T, ?, ?> combiner, Shuffle<Object> shuffle) implements Route<T> {
  @Override
  public Dispatch<T> open(Outbox outbox) {
    Dispatch<Object> onward = shuffle.open(outbox);
    int senders = Cargo.PACKING.tasksOf(shuffle.edge().from(), outbox.context).size();
    if (senders == 1 && outbox.receivers(shuffle.edge()) == 1) {
      return (round, rows) -> onward.send(round, rows.untyped());
    }
    Subtotals<T> subtotals = new Subtotals<>(combiner);
    return (round, rows) -> onward.send(round, subtotals.combine(round, rows));
  }
}
