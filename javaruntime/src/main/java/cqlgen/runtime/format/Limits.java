package cqlgen.runtime.format;

/** The bounds on records and chunks. */
final class Limits {
  /** The most bytes that a record may have. */
  static final int RECORD = 1 << 20;

  /**
   * How far the end of a record is sought. It exceeds the limit so that a long record of many lines
   * is one reject, and is not taken for a quote that was never closed.
   */
  static final int LOOKAHEAD = 4 * RECORD;

  static final int CHUNK_RECORDS = 4096;

  static final String TOO_LONG = "the record is longer than the limit of 1 MiB";

  private static final int KEPT_OF_LONG_RECORD = 1024;

  private Limits() {}

  /** Returns the end of the part that a reject shows of a record that is too long. */
  static int keptEnd(byte[] bytes, int start) {
    int end = start + KEPT_OF_LONG_RECORD;
    while (Transcoder.isContinuation(bytes[end])) {
      end--;
    }
    return end;
  }
}
