package cqlgen.runtime.run;

import cqlgen.runtime.format.TimeKind;
import cqlgen.runtime.round.Clock;
import cqlgen.runtime.round.Segment;
import java.io.Serializable;

/**
 * Where the times of an input's events come from.
 *
 * @param field null for the moment of arrival
 * @param optional whether arrival takes the field's place if the first record lacks it
 */
public record TimeSource(String field, boolean inSeconds, boolean optional)
    implements Serializable {
  static final String REPLAY_FIELD = "_time";
  static final TimeSource ARRIVAL = new TimeSource(null, false, false);
  static final TimeSource REPLAY_OR_ARRIVAL = new TimeSource(REPLAY_FIELD, false, true);

  private static final long SURELY_MILLISECONDS = 100_000_000_000L;

  static TimeSource field(String field, boolean inSeconds) {
    return new TimeSource(field, inSeconds, false);
  }

  /** Converts a field's value to milliseconds, or to the reason that it cannot be a time. */
  long millisOf(TimeKind kind, long value) {
    if (kind == TimeKind.ABSENT || kind == TimeKind.NULL) {
      return Segment.NULL_TIME;
    }
    long unit = inSeconds && kind == TimeKind.INTEGER ? 1000 : 1;
    if (unit > 1 && value >= SURELY_MILLISECONDS) {
      return Segment.SURELY_MILLISECONDS;
    }
    long lowest = unit > 1 ? Clock.MIN_TIME / 1000 : Clock.MIN_TIME + 1;
    return value < lowest || value >= -Clock.MIN_TIME ? Segment.OUT_OF_RANGE : value * unit;
  }
}
