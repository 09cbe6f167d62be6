package cqlgen.runtime.round;

import cqlgen.runtime.state.StateReader;
import cqlgen.runtime.state.StateWriter;

/** Records that came from another worker. Their texts travel only if rejects are being written. */
final class SentRecords implements Records {
  private final long[] lines;
  private final String[] texts;

  SentRecords(StateReader in, int size, boolean withTexts) {
    lines = new long[size];
    texts = withTexts ? new String[size] : null;
    for (int i = 0; i < size; i++) {
      lines[i] = in.number();
      if (withTexts) {
        texts[i] = in.text();
      }
    }
  }

  static void write(Records records, int first, int size, boolean withTexts, StateWriter out) {
    for (int i = first; i < first + size; i++) {
      out.number(records.line(i));
      if (withTexts) {
        out.text(records.text(i));
      }
    }
  }

  @Override
  public long line(int i) {
    return lines[i];
  }

  @Override
  public String text(int i) {
    return texts == null ? null : texts[i];
  }
}
