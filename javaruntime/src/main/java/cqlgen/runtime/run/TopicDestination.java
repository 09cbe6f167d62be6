package cqlgen.runtime.run;

import cqlgen.runtime.format.Bytes;
import cqlgen.runtime.kafka.Topic;
import cqlgen.runtime.kafka.TopicWriter;
import java.util.Arrays;

/** A Kafka topic, which gets each row as a message without its line ending. */
final class TopicDestination implements Destination {
  private final TopicWriter writer;
  private final Bytes buffer = new Bytes();

  /** Null unless rows are numbered. */
  private final String stream;

  private long rows;
  private boolean closed;

  TopicDestination(Topic topic, String stream, long rowsSoFar) {
    this.stream = stream;
    this.rows = rowsSoFar;
    writer = TopicWriter.open(topic);
  }

  @Override
  public Bytes buffer() {
    return buffer;
  }

  @Override
  public void endRow() {
    rows++;
    writer.send(
        Arrays.copyOf(buffer.toByteArray(), buffer.size() - 1),
        stream == null ? null : stream + ":" + rows);
    buffer.reset();
  }

  @Override
  public void flush() {
    writer.flush();
  }

  @Override
  public void close() {
    if (!closed) {
      closed = true;
      writer.close();
    }
  }
}
