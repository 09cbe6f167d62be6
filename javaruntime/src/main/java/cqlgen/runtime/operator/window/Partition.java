package cqlgen.runtime.operator.window;

import cqlgen.runtime.state.StateReader;
import cqlgen.runtime.state.StateWriter;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** The rows of one key. A subclass decides when they enter and leave. */
abstract class Partition<H extends Held<?>> {
  final Keeper<?, H> keeper;
  final Keep<?> keep;
  final Scoped name;

  /** Only {@link Deadlines} sets it, as it orders by it. */
  long deadline = Deadlines.NEVER;

  /** The key by which its rows are routed, unless it is {@linkplain Keep#isDivisible divisible}. */
  Object route;

  private byte[] timerKey;

  Partition(Keeper<?, H> keeper, Scoped name) {
    this.keeper = keeper;
    this.keep = keeper.keep;
    this.name = name;
  }

  abstract void arrive(H x, long time);

  /** Whether a new partition would behave the same. */
  abstract boolean isBlank();

  abstract void save(StateWriter state);

  /**
   * Adds what was saved. Each call of {@code rows} reads one, and gives null for another task's.
   */
  abstract void restore(StateReader state, Supplier<H> rows);

  /** Sets the timer of a partition that has been restored. */
  void resume(long savedDeadline) {
    setTimer(savedDeadline);
  }

  /** Makes the delivery of a timer, and sets the next. */
  void expire(long due) {
    throw new IllegalStateException(keep.kind + " sets no timers");
  }

  /** The row that came so many places before the latest, or null. */
  H earlier(long distance) {
    throw new IllegalStateException(keep.kind + " cannot look back");
  }

  /** The rows that wait for a batch. */
  long waiting() {
    return 0;
  }

  final void setTimer(long due) {
    keeper.deadlines.set(this, due);
  }

  /** An upstream timer can make an event that is later than the end of the input. */
  final void setTimerForEnd(long time) {
    setTimer(Math.max(Deadlines.END_OF_INPUT, time + 1));
  }

  /** Fires the timer, which has been taken from among the deadlines. */
  final void fire() {
    long due = deadline;
    deadline = Deadlines.NEVER;
    keeper.onTimer(due, this);
    expire(due);
    keeper.finish(this);
  }

  /** Orders timers that are due together, whichever tasks have them. */
  final byte[] timerKey() {
    if (timerKey == null) {
      timerKey =
          Sort.by(
              Sort.ascending(name.instance()),
              Sort.ascending(keeper.isRight),
              Sort.ascending(name.key()));
    }
    return timerKey;
  }

  final H beforeLatest(Ring<H> rows, long distance) {
    return distance < rows.size() ? rows.get(rows.size() - 1 - (int) distance) : null;
  }

  final void saveAll(Ring<H> rows, StateWriter state) {
    state.count(rows.size());
    for (int i = 0; i < rows.size(); i++) {
      keeper.saveRow(rows.get(i), state);
    }
  }

  final void restoreAll(StateReader state, Supplier<H> rows, Consumer<H> into) {
    state.each(
        () -> {
          H x = rows.get();
          if (x != null) {
            into.accept(x);
          }
        });
  }
}
