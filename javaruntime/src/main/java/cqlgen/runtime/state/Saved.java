package cqlgen.runtime.state;

/**
 * What one task adds to a checkpoint.
 *
 * @param name an operator's id, or the stream of an input or an output
 * @param stream what {@code --reset-state} calls it
 * @param fingerprint of what it computes, or null
 */
public record Saved(Kind kind, String name, String stream, String fingerprint, byte[] state) {
  /** The fingerprint of an operator that saves only counts for the summary. */
  public static final String COUNTS = "counts";

  /** Whose state it is. Checkpoints hold these names. */
  public enum Kind {
    INPUT,
    OPERATOR,
    OUTPUT,
    /** The final table of a stream that updates. */
    TABLE,
    REJECTS,
    WAITING_REJECTS,
    /** How a connector's place stands that holds each row once. */
    DELIVERY,
    /** Rows for such a place, on their way into a checkpoint. */
    HELD_ROWS,
    SUMMARY,
    /** All other state, as it was just before the run relied on its inputs' end. */
    BEFORE_END,
    /** Empty. It says that all that has been written follows from the present input files. */
    REPEATABLE,
    /** Empty. A task has more to write, for which its checkpoint must wait. */
    PROMISE
  }

  /** State that fits whatever the query computes. */
  public static Saved of(Kind kind, String stream, StateWriter state) {
    return new Saved(kind, stream, stream, null, state.toBytes());
  }

  public StateReader reader() {
    return new StateReader(state);
  }

  public void write(StateWriter out) {
    out.text(kind.name());
    out.text(name);
    out.text(stream);
    out.text(fingerprint);
    out.bytes(state);
  }

  public static Saved read(StateReader in) {
    return new Saved(Kind.valueOf(in.text()), in.text(), in.text(), in.text(), in.bytes());
  }
}
