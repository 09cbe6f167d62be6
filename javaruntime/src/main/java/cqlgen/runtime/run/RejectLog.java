package cqlgen.runtime.run;

import cqlgen.runtime.format.Bytes;
import cqlgen.runtime.round.Reject;

/** Writes each reject as a JSON object to where {@code --rejects} says, if it does. */
public final class RejectLog {
  private final Destination destination;

  public RejectLog(Options options) {
    destination = options.writesRejects() ? Destination.open(options.rejects()) : null;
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
    if (cause == null) {
      out.append(",\"record\":null");
    } else {
      out.append(",\"record\":").appendJson(cause.text());
    }
    out.append("}\n");
    destination.endRow();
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
