package cqlgen.runtime.round;

/**
 * How far a partition has been read.
 *
 * @param bookmark at or before the next record, or null for the start
 * @param next the offset of a topic's next message, or else the number of records before it
 */
public record Progress(Bookmark bookmark, long next) {
  public static final Progress NONE = new Progress(null, 0);

  /** Goes on past the first records of a segment, unless they lie behind already. */
  Progress after(Segment<?> segment, int records) {
    if (records == 0) {
      return this;
    }
    long reached = next;
    if (segment.partition().isOfTopic()) {
      reached = segment.records().line(records - 1);
    } else if (segment.bookmark() != null) {
      reached = segment.bookmark().ordinal() + records;
    }
    return reached > next ? new Progress(segment.bookmark(), reached) : this;
  }

  /** Counts the first records of a segment that had been read before a restore. */
  int repeatsIn(Segment<?> segment) {
    if (segment.bookmark() == null || segment.partition().isOfTopic()) {
      return 0;
    }
    return (int) Math.max(0, Math.min(segment.size(), next - segment.bookmark().ordinal()));
  }
}
