package cqlgen.runtime.operator.window;

import cqlgen.runtime.operator.Expression;
import cqlgen.runtime.state.Ring;
import cqlgen.runtime.state.StateReader;
import cqlgen.runtime.state.StateWriter;
import java.util.Collection;
import java.util.List;
import java.util.Objects;

/** Rows wait for a turnover, at which the batch before them leaves and they enter. */
public final class Batched<T> extends Retention<T> {
  private static final long serialVersionUID = 1L;

  private final boolean isTimed;
  private Expression<T, Long> at;
  private Schedule schedule;

  /** Null if the first arrival is a boundary. */
  private Long start;

  private boolean restarts;
  private boolean isEager;

  private Batched(long size, boolean isTimed) {
    super(size);
    this.isTimed = isTimed;
  }

  /** Turns over when so many rows wait. */
  public static <T> Batched<T> rows(long count) {
    return new Batched<>(count, false);
  }

  /** Turns over every so many milliseconds of stream time. */
  public static <T> Batched<T> time(long millis) {
    return new Batched<>(millis, true);
  }

  /** Turns over at the times of a cron expression. */
  public static <T> Batched<T> cron(Schedule boundaries) {
    Batched<T> batched = new Batched<>(0, true);
    batched.schedule = boundaries;
    return batched;
  }

  /** Turns over before a row whose own time is so many milliseconds after that of the first. */
  public static <T> Batched<T> attribute(long millis, Expression<T, Long> time) {
    Batched<T> batched = new Batched<>(millis, false);
    batched.at = time;
    return batched;
  }

  /** Makes this time a boundary of the batches. Otherwise the first arrival is one. */
  public Batched<T> alignedTo(long boundary) {
    start = boundary;
    return this;
  }

  /** Boundaries count afresh whenever the window has held nothing. */
  public Batched<T> restarting() {
    restarts = true;
    return this;
  }

  /** Rows enter a batch as they come. */
  public Batched<T> eager() {
    isEager = true;
    return this;
  }

  @Override
  void describe(Held<T> x) {
    x.at = at == null ? 0 : bounded(at.of(x.row));
  }

  @Override
  <H extends Held<T>> WindowPartition<T, H> open(Keeper<T, H> keeper, Scoped name) {
    return new Rows<>(keeper, name);
  }

  @Override
  public boolean usesTime() {
    return isTimed;
  }

  @Override
  public boolean hasTimers() {
    return isTimed || at != null;
  }

  @Override
  boolean makesRowsWait() {
    return true;
  }

  @Override
  boolean isDivisible() {
    return isTimed && (start != null || schedule != null);
  }

  private final class Rows<H extends Held<T>> extends WindowPartition<T, H> {
    private Ring<H> held = new Ring<>();
    private Ring<H> waiting = new Ring<>();

    /** Any one boundary in time, or null before the first arrival. */
    private Long boundary = start;

    Rows(Keeper<T, H> keeper, Scoped name) {
      super(keeper, name);
    }

    @Override
    void arrive(H x, long time) {
      if (at != null) {
        if (!waiting.isEmpty() && x.at >= waiting.get(0).at + size) {
          turnOver();
        }
        setTimerForEnd(time);
      } else if (isTimed && isEmpty()) {
        boundary = Objects.requireNonNullElse(boundary, time);
        setTimer(boundaryAfter(time));
      }
      if (isEager) {
        turnOverIfFull(held);
        held.add(x);
        keeper.enter(x, false);
      } else {
        waiting.add(x);
        keeper.hold(x);
        turnOverIfFull(waiting);
      }
    }

    private void turnOverIfFull(Ring<H> rows) {
      if (!hasTimers() && rows.size() == size) {
        turnOver();
      }
    }

    private void turnOver() {
      while (!held.isEmpty()) {
        keeper.leave(held.removeOldest(), false);
      }
      Ring<H> emptied = held;
      held = waiting;
      waiting = emptied;
      held.forEach(x -> keeper.enter(x, false));
    }

    private long boundaryAfter(long time) {
      return schedule == null
          ? boundary + (Math.floorDiv(time - boundary, size) + 1) * size
          : schedule.after(time);
    }

    @Override
    void expire(long due) {
      turnOver();
      if (isTimed && !held.isEmpty()) {
        setTimer(boundaryAfter(due));
      }
    }

    @Override
    int size() {
      return held.size() + waiting.size();
    }

    @Override
    List<Collection<H>> rows() {
      return List.of(held, waiting);
    }

    @Override
    H earlier(long distance) {
      return beforeLatest(waiting.isEmpty() ? held : waiting, distance);
    }

    @Override
    long waiting() {
      return waiting.size();
    }

    private boolean isEmpty() {
      return held.isEmpty() && waiting.isEmpty();
    }

    @Override
    boolean isBlank() {
      return isEmpty() && (!isTimed || isDivisible() || restarts);
    }

    @Override
    void save(StateWriter state) {
      state.numberOrNull(boundary);
      super.save(state);
    }

    @Override
    void restore(StateReader state) {
      boundary = state.numberOrNull();
      super.restore(state);
    }
  }
}
