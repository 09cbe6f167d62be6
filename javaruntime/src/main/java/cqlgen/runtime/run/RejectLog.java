package cqlgen.runtime.run;

import cqlgen.runtime.format.Bytes;
import cqlgen.runtime.round.Reject;
import cqlgen.runtime.state.Saved;

/** Writes each reject as a JSON object to where {@code --rejects} says, if it does. */
public final class RejectLog {
  /** What Kafka's headers call the rejects. */
  private static final String STREAM = "_rejects";

  private final Destination destination;
  private final SavedOutput start;
  private long rows;

  /** The saved state is null in a run that takes no checkpoints. */
  public RejectLog(Options options, SavedOutput saved) {
    start = saved;
    byte[] header = {};
    if (!options.writesRejects()) {
      destination = null;
    } else if (saved == null) {
      destination = Destination.open(options.rejects(), header);
    } else {
      destination = Destination.resume(options.rejects(), header, STREAM, saved);
      rows = saved.rows();
    }
  }

  public Saved save() {
    flush();
    SavedOutput now = destination == null ? start : new SavedOutput(rows, 0, destination.mark());
    return now.filedUnder(Saved.Kind.REJECTS, "");
  }

  public void write(Reject reject) {
    if (destination == null) {
      return;
    }
    Reject.Cause cause = reject.cause();
    Bytes out = destination.buffer();
    out.append("{\"stream\":").appendJson(reject.stream());
    out.append(",\"line\":").append(cause == null ? "null" : Long.toString(cause.line()));
    out.append(",\"kind\":").appendJson(reject.kind().toString());
    out.append(",\"reason\":").appendJson(reject.reason());
    if (cause == null || cause.text() == null) {
      out.append(",\"record\":null");
    } else {
      out.append(",\"record\":").appendJson(cause.text());
    }
    out.append("}\n");
    destination.endRow();
    rows++;
  }

  public void flush() {
    if (destination != null) {
      destination.flush();
    }
  }

  public void close() {
    if (destination != null) {
      destination.close();
    }
  }
}
