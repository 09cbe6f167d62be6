package cqlgen.runtime.round;

import java.io.Serializable;

/**
 * How the clock treats the times of an input's events. Durations are in milliseconds.
 *
 * @param field where the times come from, for advice to name
 * @param maxAhead how far past the wall clock an event may be, or {@link #NO_LIMIT}
 * @param needed whether an operator depends on stream time
 * @param rejectsLate whether a late event would reach such an operator
 */
public record Timing(
    String field, long lateness, long maxAhead, boolean needed, boolean rejectsLate)
    implements Serializable {

  /** The maxAhead of an input that is not live. */
  public static final long NO_LIMIT = -Clock.MIN_TIME;

  /** Prints a duration as a flag takes it, in the largest unit that leaves no fraction. */
  static String durationText(long millis) {
    if (millis == 0 || millis % 1000 != 0) {
      return millis + "ms";
    }
    if (millis % 60_000 != 0) {
      return millis / 1000 + "s";
    }
    return millis % 3_600_000 != 0 ? millis / 60_000 + "m" : millis / 3_600_000 + "h";
  }
}
