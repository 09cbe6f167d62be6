package cqlgen.runtime.storm;

import com.codahale.metrics.Counter;
import cqlgen.runtime.format.Encoder;
import cqlgen.runtime.round.Batch;
import cqlgen.runtime.round.Merge;
import cqlgen.runtime.round.Report;
import cqlgen.runtime.round.Round;
import cqlgen.runtime.run.Destination;
import cqlgen.runtime.run.Writing;
import java.util.ArrayList;
import java.util.List;
import org.apache.storm.task.TopologyContext;

/** Writes the streams of one destination. It has one task. */
final class SinkBolt extends RoundBolt<Batch<?>> {
  private static final long serialVersionUID = 1L;

  /** One of the streams. */
  private final class Written<T> {
    final String stream;
    final Encoder<T> encoder;
    final long every;
    long seen;
    long rows;

    Written(Writing.Stream<T> stream) {
      this.stream = stream.name();
      this.every = stream.every();
      this.encoder = writing.encoderOf(stream);
    }

    @SuppressWarnings("unchecked") // The input of this number was wired to this stream.
    void write(Batch<?> batch, int from, int to) {
      for (int i = from; i < to; i++) {
        seen++;
        if (seen == every) {
          encoder.row((T) batch.row(i), destination.buffer());
          destination.endRow();
          seen = 0;
          rows++;
        }
      }
      written.inc(to - from);
    }
  }

  private final Writing writing;
  private transient List<Written<?>> streams;
  private transient Destination destination;
  private transient Counter written;

  SinkBolt(String id, Writing writing) {
    super(id);
    this.writing = writing;
  }

  @Override
  void open(TopologyContext context) {
    written = context.registerCounter("rows-written");
    streams = new ArrayList<>();
    writing.streams().forEach(stream -> streams.add(new Written<>(stream)));
  }

  @Override
  void onRound(String clock, Round round, List<Delivery<Batch<?>>> deliveries) {
    if (destination == null) {
      // Not before the first round, or a task that Storm restarts would empty the file.
      destination = writing.open();
    }
    List<Batch<?>> batches = deliveries.stream().<Batch<?>>map(Delivery::message).toList();
    Merge.inOrder(
        batches,
        (batch, from, to) ->
            streams.get(deliveries.get(batch).input()).write(batches.get(batch), from, to));
    destination.flush();
    if (!allFinished()) {
      report(clock, round, Report.NOTHING);
      return;
    }
    destination.close();
    report(
        clock,
        round,
        Report.of(
            streams.stream()
                .map(s -> new Report.Figure(s.stream, Report.Measure.WRITTEN, s.rows))
                .toList()));
  }
}
