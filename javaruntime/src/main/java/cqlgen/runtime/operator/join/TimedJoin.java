package cqlgen.runtime.operator.join;

import cqlgen.runtime.format.Schema;
import cqlgen.runtime.operator.Deadline;
import cqlgen.runtime.operator.Due;
import cqlgen.runtime.operator.Operator;
import cqlgen.runtime.operator.Output;
import cqlgen.runtime.operator.Receiver;
import cqlgen.runtime.state.State;
import cqlgen.runtime.state.Timers;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;

/**
 * Tests each event against the other side's kept events of the same key, and keeps it until its
 * deadline. One that has had no partner by then may have a result of its own.
 */
public final class TimedJoin<L, R, O> implements Operator {
  /** When the rows of each side go. Without a deadline they stay for ever. */
  public record Stays<L, R>(
      Deadline<L> left, Deadline<R> right, boolean leftMeetsOnce, boolean takesLate)
      implements Serializable {
    public Stays() {
      this(null, null, false, false);
    }

    public Stays<L, R> leftUntil(Deadline<L> deadline) {
      return new Stays<>(deadline, right, leftMeetsOnce, takesLate);
    }

    public Stays<L, R> rightUntil(Deadline<R> deadline) {
      return new Stays<>(left, deadline, leftMeetsOnce, takesLate);
    }

    /** Has a left row go with its first partner. */
    public Stays<L, R> leftUntilMet() {
      return new Stays<>(left, right, true, takesLate);
    }

    /** Has late events count like others. */
    public Stays<L, R> takingLate() {
      return new Stays<>(left, right, leftMeetsOnce, true);
    }
  }

  private final Matching<L, R, O> matching;
  private final Stays<L, R> stays;
  private final Output<O> out;
  private final Due<L> lefts;
  private final Due<R> rights;

  public TimedJoin(
      Schema<L> leftSchema,
      Schema<R> rightSchema,
      Matching<L, R, O> matching,
      Stays<L, R> stays,
      Output<O> out) {
    this.matching = matching;
    this.stays = stays;
    this.out = out;
    this.lefts = new Due<>(0, leftSchema, out, row -> matching.loneLeft().pair(row, null, out));
    this.rights = new Due<>(1, rightSchema, out, row -> matching.loneRight().pair(null, row, out));
  }

  private void onLeft(L row, long time) {
    Object key = matching.leftKey().of(row);
    boolean isAlone = matching.loneLeft() != null;
    for (Due.Row<R> kept = oldestOf(rights, key); kept != null; kept = kept.next()) {
      if (matching.meet(row, kept.value, out)) {
        if (stays.leftMeetsOnce) {
          return;
        }
        rights.silence(kept);
        isAlone = false;
      }
    }
    if (key != null || isAlone) {
      lefts.keep(key, row, time, deadline(stays.left, row, time), isAlone);
    }
  }

  private void onRight(R row, long time) {
    Object key = matching.rightKey().of(row);
    boolean isAlone = matching.loneRight() != null;
    Due.Row<L> next = oldestOf(lefts, key);
    while (next != null) {
      Due.Row<L> kept = next;
      next = kept.next();
      if (matching.meet(kept.value, row, out)) {
        lefts.silence(kept);
        isAlone = false;
        if (stays.leftMeetsOnce) {
          lefts.remove(kept);
        }
      }
    }
    if (key != null || isAlone) {
      rights.keep(key, row, time, deadline(stays.right, row, time), isAlone);
    }
  }

  private static <T> Due.Row<T> oldestOf(Due<T> side, Object key) {
    return key == null ? null : side.oldestOf(key);
  }

  private static <T> long deadline(Deadline<T> until, T row, long time) {
    return until == null || time == Timers.START_OF_TIME ? Timers.NEVER : until.of(row, time);
  }

  @Override
  public List<Receiver<?>> inputs() {
    return List.of((Receiver<L>) this::onLeft, (Receiver<R>) this::onRight);
  }

  @Override
  public boolean usesTime() {
    return !stays.takesLate;
  }

  @Override
  public boolean hasTimers() {
    return true;
  }

  @Override
  public boolean multiplies() {
    return true;
  }

  @Override
  public void advanceTo(long time) {
    for (long due = earliest(); due <= time && due != Timers.NEVER; due = earliest()) {
      lefts.advanceTo(due);
      rights.advanceTo(due);
    }
  }

  private long earliest() {
    return Math.min(lefts.earliest(), rights.earliest());
  }

  @Override
  public List<State> state() {
    return Stream.concat(lefts.state().stream(), rights.state().stream()).toList();
  }
}
