package cqlgen.runtime.run;

import cqlgen.runtime.format.Chunk;
import cqlgen.runtime.format.MessageDecoder;
import cqlgen.runtime.kafka.Message;
import cqlgen.runtime.kafka.Partition;
import cqlgen.runtime.kafka.TopicReader;
import cqlgen.runtime.round.Segment;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Reads the partitions of a Kafka topic. A message's line is its offset plus one. */
final class TopicSupply<T> implements Supply<T> {
  private final TopicReader reader;
  private final List<Partition> sources;
  private final List<Segment.Partition> partitions = new ArrayList<>();
  private final List<MessageDecoder<T>> decoders = new ArrayList<>();
  private final BitSet hadMessages = new BitSet();

  TopicSupply(Reading<T> reading, List<Long> saved, Console console) {
    reader = TopicReader.open(reading.place().topic(), saved, console::warn);
    sources = reader.partitions();
    for (Partition source : sources) {
      partitions.add(
          new Segment.Partition(
              partitions.size(), sources.size(), source.name(), source.firstOffset()));
      decoders.add(new MessageDecoder<>(reading.schema(), reading.formatOptions(source.name())));
    }
  }

  @Override
  public List<Segment.Partition> partitions() {
    return partitions;
  }

  @Override
  public Chunk<T> poll(int partition) {
    List<Message> messages = sources.get(partition).poll();
    if (messages.isEmpty()) {
      return null;
    }
    hadMessages.set(partition);
    MessageDecoder<T> decoder = decoders.get(partition);
    messages.forEach(message -> decoder.add(message.value(), message.offset() + 1));
    return decoder.take();
  }

  @Override
  public boolean hasEnded(int partition) {
    return sources.get(partition).ended();
  }

  @Override
  public boolean isCaughtUp(int partition) {
    return sources.get(partition).caughtUp();
  }

  @Override
  public List<String> unseen() {
    return hadMessages.stream()
        .mapToObj(partition -> decoders.get(partition).unseen())
        .reduce((some, others) -> some.stream().filter(others::contains).toList())
        .orElse(List.of());
  }

  @Override
  public void close() {
    reader.close();
  }
}
