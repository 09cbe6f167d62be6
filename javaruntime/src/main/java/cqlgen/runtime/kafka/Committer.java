package cqlgen.runtime.kafka;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.UnknownMemberIdException;

/** Keeps an input's offsets in the run's group. Without a group it does nothing. */
public final class Committer implements AutoCloseable {
  private final Topic topic;
  private final Admin admin;

  private Committer(Topic topic) {
    this.topic = topic;
    this.admin = topic.group() == null ? null : topic.newAdmin();
  }

  /** Prepares to commit. It need not be where the topic is read. */
  public static Committer open(Topic topic) {
    return new Committer(topic);
  }

  /**
   * Records, by partition number, the offset at which a later run should start. It waits for the
   * broker, and returns false if that is away.
   */
  public boolean commit(Map<Integer, Long> next) {
    if (admin == null || next.isEmpty()) {
      return true;
    }
    Map<TopicPartition, OffsetAndMetadata> offsets = new HashMap<>();
    next.forEach(
        (number, offset) ->
            offsets.put(new TopicPartition(topic.name(), number), new OffsetAndMetadata(offset)));
    try {
      topic.await(admin.alterConsumerGroupOffsets(topic.group(), offsets).all());
      return true;
    } catch (KafkaFailure e) {
      if (e.getCause() instanceof RetriableException) {
        return false;
      }
      String cause =
          e.getCause() instanceof UnknownMemberIdException
              ? "other consumers are using it"
              : e.getMessage();
      throw new KafkaFailure("cannot keep the offsets of group " + topic.group() + ": " + cause, e);
    }
  }

  @Override
  public void close() {
    if (admin != null) {
      admin.close(Duration.ZERO);
    }
  }
}
