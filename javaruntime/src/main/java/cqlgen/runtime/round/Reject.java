package cqlgen.runtime.round;

import cqlgen.runtime.state.StateReader;
import cqlgen.runtime.state.StateWriter;
import java.util.Locale;

/**
 * An event, or a result, that was not used.
 *
 * @param cause the record behind it, or null if a timer was, or if that has yet to be looked up
 */
public record Reject(String stream, Kind kind, String reason, Cause cause) {
  /** Why it was not used. */
  public enum Kind {
    MALFORMED,
    LATE,
    OVERFLOW;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** A record of an input. Its text is null where the run has no use for it. */
  public record Cause(long line, String text) {}

  static final Codec<Reject> CODEC = new Codec<>(Reject::write, Reject::read);

  private void write(StateWriter out) {
    out.text(stream);
    out.number(kind.ordinal());
    out.text(reason);
    out.flag(cause != null);
    if (cause != null) {
      out.number(cause.line());
      out.text(cause.text());
    }
  }

  private static Reject read(StateReader in) {
    return new Reject(
        in.text(),
        Kind.values()[in.count()],
        in.text(),
        in.flag() ? new Cause(in.number(), in.text()) : null);
  }
}
