package cqlgen.runtime.kafka;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.kafka.clients.admin.ListOffsetsResult.ListOffsetsResultInfo;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;

/**
 * Keeps asking where the partitions end. Kafka's consumer does not tell a quiet topic from a lost
 * broker, and time must not move on during an outage.
 */
final class Probe {
  private static final long INTERVAL = Duration.ofMillis(500).toNanos();
  private static final long DOUBT = Duration.ofMillis(1500).toNanos();
  private static final long BRIEF_OUTAGE = Duration.ofSeconds(4).toNanos();
  private static final long COUNT_INTERVAL = Duration.ofSeconds(30).toNanos();

  private final Offsets offsets;
  private final Topic topic;
  private final List<Partition> partitions;
  private final Consumer<String> warn;
  private KafkaFuture<Map<TopicPartition, ListOffsetsResultInfo>> ends;
  private KafkaFuture<Integer> count;
  private long askedAt = System.nanoTime();
  private long answeredAt = askedAt;
  private long countedAt = askedAt;
  private boolean warnedOfLoss;
  private boolean warnedOfGrowth;

  Probe(Offsets offsets, List<Partition> partitions, Consumer<String> warn) {
    this.offsets = offsets;
    this.topic = offsets.topic();
    this.partitions = partitions;
    this.warn = warn;
  }

  /** Takes in the answers that have come and asks again, without waiting. */
  void step() {
    long now = System.nanoTime();
    if (ends != null && ends.isDone()) {
      takeEnds(now);
    } else if (ends == null && now - askedAt > INTERVAL) {
      ends = offsets.list(partitions.stream().map(Partition::id).toList(), OffsetSpec.latest());
      askedAt = now;
    }
    checkOutage(now - answeredAt);
    checkCount(now);
  }

  private void takeEnds(long now) {
    if (!ends.isCompletedExceptionally()) {
      var found = topic.await(ends);
      partitions.forEach(partition -> partition.raiseEnd(found.get(partition.id()).offset()));
      answeredAt = now;
      warnedOfLoss = false;
    }
    ends = null;
  }

  private void checkOutage(long silence) {
    partitions.forEach(partition -> partition.setReachable(silence < DOUBT));
    if (silence > BRIEF_OUTAGE && !warnedOfLoss) {
      warnedOfLoss = true;
      warn.accept("lost Kafka at " + topic.brokers() + "; waiting for it to come back");
    }
    if (warnedOfLoss && !topic.live() && silence > topic.config().deliveryTimeout().toNanos()) {
      throw new KafkaFailure(
          "lost Kafka at "
              + topic.brokers()
              + ", and it did not come back in "
              + topic.config().deliveryTimeout().toSeconds()
              + " s");
    }
  }

  private void checkCount(long now) {
    if (count != null && count.isDone()) {
      takeCount();
    } else if (count == null && now - countedAt > COUNT_INTERVAL) {
      count = offsets.countPartitions();
      countedAt = now;
    }
  }

  private void takeCount() {
    try {
      int found = topic.await(count);
      if (found > partitions.size() && topic.live() && !warnedOfGrowth) {
        warnedOfGrowth = true;
        warn.accept(
            "topic "
                + topic.name()
                + " has grown to "
                + found
                + " partitions; start the run again to read the new ones");
      }
    } catch (KafkaFailure e) {
      if (!(e.getCause() instanceof TimeoutException)) {
        throw e;
      }
    }
    count = null;
  }
}
