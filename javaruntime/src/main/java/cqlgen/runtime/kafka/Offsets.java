package cqlgen.runtime.kafka;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.ListOffsetsResult.ListOffsetsResultInfo;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;

/** Asks the brokers what a topic holds. */
record Offsets(Topic topic, Admin admin) {
  KafkaFuture<Integer> countPartitions() {
    return admin
        .describeTopics(List.of(topic.name()))
        .topicNameValues()
        .get(topic.name())
        .thenApply(found -> found.partitions().size());
  }

  KafkaFuture<Map<TopicPartition, ListOffsetsResultInfo>> list(
      List<TopicPartition> ids, OffsetSpec which) {
    Map<TopicPartition, OffsetSpec> request = new HashMap<>();
    ids.forEach(id -> request.put(id, which));
    return admin.listOffsets(request, new ListOffsetsOptions(topic.config().isolation())).all();
  }

  private List<TopicPartition> ids() {
    return IntStream.range(0, topic.await(countPartitions()))
        .mapToObj(number -> new TopicPartition(topic.name(), number))
        .toList();
  }

  /** Finds a partition that does not have its saved offset. */
  OptionalInt findLost(List<Long> saved) {
    List<TopicPartition> ids = ids();
    var ends = topic.await(list(ids, OffsetSpec.latest()));
    var firsts = topic.await(list(ids, OffsetSpec.earliest()));
    return IntStream.range(0, saved.size())
        .filter(
            i ->
                i >= ids.size()
                    || saved.get(i) < firsts.get(ids.get(i)).offset()
                    || saved.get(i) > ends.get(ids.get(i)).offset())
        .findFirst();
  }

  /** Finds the partitions, each at its saved offset, or if it is new, at its first. */
  List<Partition> resume(List<Long> saved) {
    List<TopicPartition> ids = ids();
    var ends = topic.await(list(ids, OffsetSpec.latest()));
    var firsts = topic.await(list(ids, OffsetSpec.earliest()));
    List<Partition> partitions = new ArrayList<>();
    for (TopicPartition id : ids) {
      long start =
          id.partition() < saved.size() ? saved.get(id.partition()) : firsts.get(id).offset();
      partitions.add(new Partition(id, start, ends.get(id).offset(), topic.live()));
    }
    return List.copyOf(partitions);
  }

  /** Finds the partitions, and where to begin in each. */
  List<Partition> locate(Consumer<String> warn) {
    List<TopicPartition> ids = ids();
    var ends = topic.await(list(ids, OffsetSpec.latest()));
    var firsts = topic.await(list(ids, OffsetSpec.earliest()));
    var starts = topic.await(list(ids, topic.start()));
    Map<TopicPartition, OffsetAndMetadata> committed =
        topic.group() == null
            ? Map.of()
            : topic.await(
                admin.listConsumerGroupOffsets(topic.group()).partitionsToOffsetAndMetadata());
    List<Partition> partitions = new ArrayList<>();
    for (TopicPartition id : ids) {
      long first = firsts.get(id).offset();
      long end = ends.get(id).offset();
      // A time after the last message has no offset.
      long start = starts.get(id).offset() < 0 ? end : Math.min(starts.get(id).offset(), end);
      if (committed.get(id) != null) {
        start = committed.get(id).offset();
      }
      if (committed.get(id) != null && (start < first || start > end)) {
        warn.accept(
            "group "
                + topic.group()
                + " stopped at offset "
                + start
                + " of "
                + topic.name()
                + "["
                + id.partition()
                + "], which now runs from "
                + first
                + " to "
                + end
                + "; reading from "
                + first);
        start = first;
      }
      partitions.add(new Partition(id, Math.max(start, first), end, topic.live()));
    }
    return List.copyOf(partitions);
  }
}
