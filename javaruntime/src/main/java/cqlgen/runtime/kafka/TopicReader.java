package cqlgen.runtime.kafka;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Consumer;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.errors.WakeupException;

/**
 * Fetches every partition of a topic on a thread of its own. It joins no group, since one run must
 * see them all, and uses the group only for its offsets.
 */
public final class TopicReader implements AutoCloseable {
  private static final byte[] EMPTY = {};
  private static final Duration WAIT = Duration.ofMillis(100);

  /** A paused partition may want more at any moment. */
  private static final Duration WAIT_WHILE_PAUSED = Duration.ofMillis(10);

  private final Topic topic;
  private final Admin admin;
  private final List<Partition> partitions;
  private final Probe probe;
  private final KafkaConsumer<byte[], byte[]> consumer;
  private final Thread thread = new Thread(this::run, "kafka-reader");

  private TopicReader(Topic topic, Admin admin, List<Long> saved, Consumer<String> warn) {
    Offsets offsets = new Offsets(topic, admin);
    this.topic = topic;
    this.admin = admin;
    this.partitions = saved.isEmpty() ? offsets.locate(warn) : offsets.resume(saved);
    this.consumer = topic.create(() -> new KafkaConsumer<>(topic.config().forConsumer()));
    this.probe = new Probe(offsets, partitions, warn);
  }

  /** Fails unless the topic can be reached. */
  public static void check(Topic topic) {
    Admin admin = topic.newAdmin();
    try {
      topic.await(new Offsets(topic, admin).countPartitions());
    } finally {
      admin.close(Duration.ZERO);
    }
  }

  /** Finds a partition that does not have its saved offset, if there is one. */
  public static OptionalInt findLost(Topic topic, List<Long> saved) {
    Admin admin = topic.newAdmin();
    try {
      return new Offsets(topic, admin).findLost(saved);
    } finally {
      admin.close(Duration.ZERO);
    }
  }

  /**
   * Starts reading, at the saved offsets if there are any. Trouble that the run survives is told to
   * warn, from any thread.
   */
  public static TopicReader open(Topic topic, List<Long> saved, Consumer<String> warn) {
    Admin admin = topic.newAdmin();
    try {
      TopicReader reader = new TopicReader(topic, admin, saved, warn);
      reader.thread.setDaemon(true);
      reader.thread.start();
      return reader;
    } catch (KafkaFailure e) {
      admin.close(Duration.ZERO);
      throw e;
    }
  }

  /** The partitions, in ascending order. */
  public List<Partition> partitions() {
    return partitions;
  }

  private void run() {
    try {
      consumer.assign(partitions.stream().map(Partition::id).toList());
      partitions.forEach(partition -> consumer.seek(partition.id(), partition.firstOffset()));
      while (topic.live() || !partitions.stream().allMatch(Partition::ended)) {
        fetch();
        probe.step();
      }
    } catch (WakeupException expected) {
      // Only close wakes the consumer.
    } catch (RuntimeException | OutOfMemoryError e) {
      KafkaFailure failure = explain(e);
      partitions.forEach(partition -> partition.fail(failure));
    } finally {
      consumer.close(CloseOptions.timeout(Duration.ZERO));
      admin.close(Duration.ZERO);
    }
  }

  private KafkaFailure explain(Throwable e) {
    if (e instanceof OffsetOutOfRangeException gone) {
      var place = gone.offsetOutOfRangePartitions().entrySet().iterator().next();
      return new KafkaFailure(
          partitions.get(place.getKey().partition()).name()
              + " no longer holds offset "
              + place.getValue()
              + ", so messages were removed before they were read");
    }
    return e instanceof KafkaFailure failure ? failure : topic.failure(e);
  }

  private void fetch() {
    var paused = consumer.paused();
    boolean anyPaused = false;
    for (Partition partition : partitions) {
      boolean pause = !partition.wantsMore();
      if (pause && !paused.contains(partition.id())) {
        consumer.pause(List.of(partition.id()));
      } else if (!pause && paused.contains(partition.id())) {
        consumer.resume(List.of(partition.id()));
      }
      anyPaused |= pause;
    }
    ConsumerRecords<byte[], byte[]> records = consumer.poll(anyPaused ? WAIT_WHILE_PAUSED : WAIT);
    for (Partition partition : partitions) {
      deliver(partition, records);
    }
  }

  private void deliver(Partition partition, ConsumerRecords<byte[], byte[]> records) {
    var position = records.nextOffsets().get(partition.id());
    if (position == null) {
      return;
    }
    List<Message> batch = new ArrayList<>();
    for (ConsumerRecord<byte[], byte[]> record : records.records(partition.id())) {
      batch.add(new Message(record.offset(), record.value() == null ? EMPTY : record.value()));
    }
    consumer
        .currentLag(partition.id())
        .ifPresent(lag -> partition.raiseEnd(position.offset() + lag));
    partition.offer(batch, position.offset());
  }

  /** Stops reading. */
  @Override
  public void close() {
    consumer.wakeup();
    try {
      thread.join();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
