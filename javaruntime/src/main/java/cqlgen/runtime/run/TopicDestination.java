package cqlgen.runtime.run;

import cqlgen.runtime.format.Bytes;
import cqlgen.runtime.kafka.Topic;
import cqlgen.runtime.kafka.TopicWriter;
import java.util.Arrays;

/** A Kafka topic, which gets each row as a message without its line ending. */
final class TopicDestination implements Destination {
  private final TopicWriter writer;
  private final Bytes buffer = new Bytes();

  TopicDestination(Topic topic) {
    writer = TopicWriter.open(topic);
  }

  @Override
  public Bytes buffer() {
    return buffer;
  }

  @Override
  public void endRow() {
    writer.send(Arrays.copyOf(buffer.toByteArray(), buffer.size() - 1));
    buffer.reset();
  }

  @Override
  public void flush() {
    writer.flush();
  }

  @Override
  public void close() {
    writer.close();
  }
}
