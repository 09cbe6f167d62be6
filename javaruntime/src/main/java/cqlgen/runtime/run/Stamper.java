package cqlgen.runtime.run;

import cqlgen.runtime.format.Chunk;
import cqlgen.runtime.format.TimeKind;
import cqlgen.runtime.round.Segment;
import java.util.Arrays;

/** Gives the events of one input their times. */
final class Stamper {
  private final Reading<?> reading;
  private TimeSource source;

  Stamper(Reading<?> reading) {
    this.reading = reading;
    this.source = reading.time();
  }

  long[] stamp(Chunk<?> chunk) {
    for (int i = 0; source.optional() && i < chunk.size(); i++) {
      if (chunk.row(i) != null) {
        decide(chunk.timeKind(i) != TimeKind.ABSENT);
      }
    }
    long[] times = new long[chunk.size()];
    if (source.field() == null) {
      Arrays.fill(times, reading.pace().isFile() ? reading.pace().startedAt() : Segment.ON_ARRIVAL);
    } else {
      for (int i = 0; i < times.length; i++) {
        times[i] = source.millisOf(chunk.timeKind(i), chunk.time(i));
      }
    }
    return times;
  }

  /** The first record decides for all. */
  private void decide(boolean hasField) {
    if (!hasField && reading.pace().isFile() && reading.timing().needed()) {
      throw new RunFailure(
          ("the query needs the time of each event of %1$s, and %2$s does not give it; name its"
                  + " field with --time %1$s=FIELD or TIMESTAMP BY, or use --time %1$s=arrival to give"
                  + " all of the file one time")
              .formatted(reading.stream(), reading.place().name(StandardStream.INPUT)));
    }
    source = hasField ? TimeSource.field(source.field(), false) : TimeSource.ARRIVAL;
  }
}
