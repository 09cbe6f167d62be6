package cqlgen.runtime.operator.recognize;

import cqlgen.runtime.format.Schema;
import cqlgen.runtime.operator.Output;
import cqlgen.runtime.operator.Unary;
import cqlgen.runtime.state.Holds;
import cqlgen.runtime.state.Key;
import cqlgen.runtime.state.State;
import cqlgen.runtime.state.Table;
import cqlgen.runtime.state.Timers;
import cqlgen.runtime.value.Overflow;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.function.Supplier;

/** Finds the matches of a pattern in the rows of each key. It follows graph.Recognize. */
public final class Recognizer<R, O> implements Unary<R> {
  private final RowPattern<R, O> pattern;
  private final Output<O> out;
  private final Supplier<Holds.Hold> holds;
  private final Rows<R> rows;
  private final Offer<R> offer;
  private final Table<Partition<R>> partitions;
  private final Timers<Partition<R>> timers =
      new Timers<>(
          (a, b) -> Arrays.compareUnsigned(Key.sortable(a.key), Key.sortable(b.key)), this::expire);

  public Recognizer(Schema<R> schema, RowPattern<R, O> pattern, Output<O> out) {
    this.pattern = pattern;
    this.out = out;
    this.holds = pattern.within > 0 ? out::hold : Holds.none();
    this.rows = new Rows<>(pattern);
    this.offer = new Offer<>(pattern, rows);
    this.partitions =
        new Table<>(Partition.codec(schema)).whenRestored(all -> all.forEach(this::setTimer));
    timers.changing(partitions::change);
  }

  @Override
  public void onRow(R row, long time) {
    Object key = pattern.key.of(row);
    Partition<R> partition = partitions.get(key);
    if (partition == null) {
      partition = new Partition<>(key);
      partition.partial.add(new Attempt(Attempt.UNBEGUN, Attempt.NO_ENDS));
      partitions.add(partition);
    }
    partition.add(new Partition.Held<>(row, time, holds.get()));
    try {
      offer.lastRowOf(partition);
    } catch (Overflow overflow) {
      partition.takeBack();
      out.overflow(overflow.getMessage());
    }
    release(partition);
  }

  /** Ends the partial matches that have run out of time. */
  private void expire(Partition<R> partition, long deadline) {
    Queue<Attempt> left = Partition.newHeap();
    for (Attempt attempt : partition.partial) {
      if (deadline(partition, attempt) > deadline) {
        left.add(attempt);
      }
    }
    partition.partial = left;
    if (!partition.complete.isEmpty()) {
      out.timer(deadline, Key.sortable(partition.key));
    }
    release(partition);
  }

  private long deadline(Partition<R> partition, Attempt attempt) {
    boolean lasts = pattern.within == 0 || attempt.start == Attempt.UNBEGUN;
    return lasts ? Timers.NEVER : partition.at(attempt.start).time() + pattern.within;
  }

  private void setTimer(Partition<R> partition) {
    timers.set(partition.timer, deadline(partition, partition.partial.element()));
  }

  /** Yields the complete matches that no partial one precedes, and forgets what none needs. */
  private void release(Partition<R> partition) {
    Queue<Attempt> complete = partition.complete;
    while (!complete.isEmpty() && complete.element().start <= partition.partial.element().start) {
      Attempt match = complete.remove();
      long resumption = pattern.resumption(match);
      long next = Math.max(resumption, match.start + 1);
      partition.partial.removeIf(other -> other.start < next);
      complete.removeIf(other -> other.start < next);
      if (resumption < 0) {
        out.overflow("the match has no row to skip to but its first");
      } else {
        emit(partition, match);
      }
    }
    partition.trim();
    setTimer(partition);
    if (partition.isEmpty()) {
      partitions.remove(partition);
    }
  }

  private void emit(Partition<R> partition, Attempt match) {
    try {
      out.emit(pattern.measures.of(rows.showing(partition, match)));
    } catch (Overflow overflow) {
      out.overflow(overflow.getMessage());
    }
  }

  @Override
  public boolean usesTime() {
    return pattern.usesTime;
  }

  @Override
  public boolean multiplies() {
    return true;
  }

  @Override
  public void advanceTo(long time) {
    timers.advanceTo(time);
  }

  @Override
  public List<State> state() {
    return List.of(partitions);
  }
}
