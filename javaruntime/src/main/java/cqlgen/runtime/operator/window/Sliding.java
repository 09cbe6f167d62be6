package cqlgen.runtime.operator.window;

import cqlgen.runtime.operator.Expression;
import cqlgen.runtime.state.Ring;
import cqlgen.runtime.value.Dates;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;

/** Rows enter as they come, and leave in the same order. */
public final class Sliding<T> extends Retention<T> {
  private static final long serialVersionUID = 1L;

  /** What the size measures. */
  enum Measure {
    NOTHING,
    ROWS,
    TIME,
    ATTRIBUTE
  }

  final Measure measure;
  private final Expression<T, Long> at;

  private Sliding(Measure measure, long size, Expression<T, Long> at) {
    super(size);
    this.measure = measure;
    this.at = at;
  }

  /** No row ever leaves. */
  public static <T> Sliding<T> unbounded() {
    return new Sliding<>(Measure.NOTHING, 0, null);
  }

  /** Holds the last so many rows. With 0, a row enters and leaves at once. */
  public static <T> Sliding<T> rows(long count) {
    return new Sliding<>(Measure.ROWS, count, null);
  }

  /** Holds each row for so many milliseconds of stream time. */
  public static <T> Sliding<T> time(long millis) {
    return new Sliding<>(Measure.TIME, millis, null);
  }

  /** Holds a row until one comes whose own time is so many milliseconds later. */
  public static <T> Sliding<T> attribute(long millis, Expression<T, Long> time) {
    return new Sliding<>(Measure.ATTRIBUTE, millis, time);
  }

  /** Holds a row until one comes whose own time is on a later day, in an IANA zone. */
  public static <T> Sliding<T> sameDay(String zone, Expression<T, Long> time) {
    ZoneId id = Dates.zone(zone);
    return attribute(
        1,
        row -> {
          long own = bounded(time.of(row));
          return dayOf(
              own + id.getRules().getOffset(Instant.ofEpochMilli(own)).getTotalSeconds() * 1000L);
        });
  }

  /** Likewise, in a zone that is so many milliseconds ahead of UTC. */
  public static <T> Sliding<T> sameDay(long offset, Expression<T, Long> time) {
    return attribute(1, row -> dayOf(bounded(time.of(row)) + offset));
  }

  private static long dayOf(long localTime) {
    return Math.floorDiv(localTime, Schedule.MILLIS_PER_DAY);
  }

  @Override
  public Sliding<T> within(Expression<T, ?> instanceKey) {
    super.within(instanceKey);
    return this;
  }

  public boolean countsRows() {
    return measure == Measure.ROWS;
  }

  long attributeOf(T row) {
    return at == null ? 0 : bounded(at.of(row));
  }

  @Override
  void describe(Held<T> x) {
    x.at = attributeOf(x.row);
  }

  @Override
  <H extends Held<T>> WindowPartition<T, H> open(Keeper<T, H> keeper, Scoped name) {
    return new Rows<>(keeper, name);
  }

  @Override
  public boolean usesTime() {
    return measure == Measure.TIME;
  }

  @Override
  public boolean rowsLeave() {
    return measure != Measure.NOTHING;
  }

  @Override
  boolean isDivisible() {
    return !rowsLeave() || usesTime() || countsRows() && size == 0;
  }

  private final class Rows<H extends Held<T>> extends WindowPartition<T, H> {
    private final Ring<H> held = new Ring<>();

    Rows(Keeper<T, H> keeper, Scoped name) {
      super(keeper, name);
    }

    @Override
    void arrive(H x, long time) {
      makeRoom(x, time);
      keeper.enter(x, false);
      if (countsRows() && size == 0) {
        keeper.leave(x, false);
      } else if (rowsLeave() || keeper.lookback > 0) {
        held.add(x);
      }
    }

    private void makeRoom(H x, long time) {
      if (usesTime()) {
        x.at = time;
        if (held.isEmpty()) {
          setTimer(time + size);
        }
      } else if (measure == Measure.ATTRIBUTE) {
        dropUpTo(x.at - size);
      } else if (countsRows() && !held.isEmpty() && held.size() == size) {
        keeper.leave(held.removeOldest(), false);
      } else if (!rowsLeave() && held.size() > keeper.lookback) {
        unstow(held.removeOldest());
      }
    }

    private void dropUpTo(long last) {
      while (!held.isEmpty() && held.get(0).at <= last) {
        keeper.leave(held.removeOldest(), false);
      }
    }

    @Override
    void expire(long due) {
      dropUpTo(due - size);
      if (!held.isEmpty()) {
        setTimer(held.get(0).at + size);
      }
    }

    @Override
    int size() {
      return held.size();
    }

    @Override
    List<Collection<H>> rows() {
      return List.of(held);
    }

    @Override
    H earlier(long distance) {
      return beforeLatest(held, distance);
    }

    @Override
    boolean isBlank() {
      return held.isEmpty();
    }

    /**
     * The rows may have come from several tasks, and the oldest of one may have gone to another.
     */
    @Override
    void resume() {
      super.resume();
      if (usesTime()) {
        held.sort(Comparator.comparingLong(x -> x.at));
        setTimer(held.get(0).at + size);
      }
    }
  }
}
