package cqlgen.runtime.format;

import java.io.Serializable;
import java.time.Duration;

/**
 * Spreads {@code count} made-up records evenly over each period, which is zero for as fast as
 * possible. They start after the delay, and end after the total unless that is 0.
 */
public record Pace(long count, Duration period, Duration delay, long total)
    implements Serializable {
  public static Pace flatOut() {
    return of(1, Duration.ZERO);
  }

  public static Pace of(long count, Duration period) {
    return new Pace(count, period, Duration.ZERO, 0);
  }

  public Pace after(Duration wait) {
    return new Pace(count, period, wait, total);
  }

  public Pace upTo(long records) {
    return new Pace(count, period, delay, records);
  }

  /** How many nanoseconds after the start a record is due. */
  double dueAt(long record) {
    return delay.toNanos() + (double) record * period.toNanos() / count;
  }
}
