package cqlgen.runtime.kafka;

import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import org.apache.kafka.common.TopicPartition;

/** One partition of a topic, as an ordered input. No method waits for the broker. */
public final class Partition {
  /** About how much is fetched ahead of the reader, on top of what Kafka's client holds. */
  private static final long PREFETCH_BYTES = 4 << 20;

  private static final int MESSAGE_OVERHEAD = 48;

  private final TopicPartition id;
  private final long firstOffset;
  private final boolean live;
  private final Queue<List<Message>> batches = new ArrayDeque<>();
  private long queuedBytes;

  /** The offset to fetch. */
  private long next;

  /** The first offset not known to be written. Unless live, it stays where it was at the start. */
  private long end;

  private boolean reachable = true;
  private KafkaFailure failure;

  Partition(TopicPartition id, long firstOffset, long end, boolean live) {
    this.id = id;
    this.firstOffset = firstOffset;
    this.next = firstOffset;
    this.end = end;
    this.live = live;
  }

  /** Tells people which partition this is, such as "calls[2]". */
  public String name() {
    return id.topic() + "[" + id.partition() + "]";
  }

  /** Kafka's number for it, from 0. */
  public int number() {
    return id.partition();
  }

  /** Where reading began. */
  public long firstOffset() {
    return firstOffset;
  }

  /** Takes the next messages, if there are any yet. */
  public synchronized List<Message> poll() {
    List<Message> batch = batches.poll();
    if (batch == null && failure != null) {
      throw failure;
    }
    if (batch == null) {
      return List.of();
    }
    queuedBytes -= sizeOf(batch);
    return batch;
  }

  /** Whether poll has returned all that the broker holds. It is false while that is not known. */
  public synchronized boolean caughtUp() {
    return reachable && isDrained();
  }

  /** Whether poll has returned all of an input that is not live. */
  public synchronized boolean ended() {
    return !live && isDrained();
  }

  private boolean isDrained() {
    return batches.isEmpty() && next >= end;
  }

  TopicPartition id() {
    return id;
  }

  synchronized boolean wantsMore() {
    return queuedBytes < PREFETCH_BYTES && (live || next < end);
  }

  /** Takes what was fetched. The position also counts the markers of transactions. */
  synchronized void offer(List<Message> fetched, long position) {
    List<Message> batch =
        live || position <= end
            ? fetched
            : fetched.stream().filter(message -> message.offset() < end).toList();
    if (!batch.isEmpty()) {
      batches.add(batch);
      queuedBytes += sizeOf(batch);
    }
    next = position;
  }

  synchronized void raiseEnd(long offset) {
    if (live) {
      end = Math.max(end, offset);
    }
  }

  synchronized void setReachable(boolean reachable) {
    this.reachable = reachable;
  }

  synchronized void fail(KafkaFailure cause) {
    failure = cause;
    reachable = false;
  }

  private static long sizeOf(List<Message> batch) {
    long size = 0;
    for (Message message : batch) {
      size += message.value().length + MESSAGE_OVERHEAD;
    }
    return size;
  }
}
