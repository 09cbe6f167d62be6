package cqlgen.runtime.storm;

import java.util.ArrayList;
import java.util.List;

/**
 * Counts a spout's messages on each of its channels. Acks can be lost like any message, so one
 * covers all those before it on its channel.
 */
final class Acks {
  /** The id by which Storm tells of one message. */
  record Receipt(Acks issuer, int channel, long number) {}

  private static final class Count {
    long sent;
    long acked;
    long last = Long.MAX_VALUE;
  }

  private final List<Count> channels = new ArrayList<>();

  Receipt send(int channel, boolean isLast) {
    while (channels.size() <= channel) {
      channels.add(new Count());
    }
    Count count = channels.get(channel);
    count.sent++;
    if (isLast) {
      count.last = Math.min(count.last, count.sent);
    }
    return new Receipt(this, channel, count.sent);
  }

  /** Ignores the receipts of an earlier epoch. */
  void ack(Receipt receipt) {
    if (!equals(receipt.issuer())) {
      return;
    }
    Count count = channels.get(receipt.channel());
    count.acked = Math.max(count.acked, receipt.number());
  }

  long unacked(int channel) {
    return channel < channels.size() ? channels.get(channel).sent - channels.get(channel).acked : 0;
  }

  long mostUnacked() {
    long most = 0;
    for (int channel = 0; channel < channels.size(); channel++) {
      most = Math.max(most, unacked(channel));
    }
    return most;
  }

  /** Whether the last message of every channel has gone through the whole topology. */
  boolean isDrained() {
    return !channels.isEmpty() && channels.stream().allMatch(count -> count.acked >= count.last);
  }
}
