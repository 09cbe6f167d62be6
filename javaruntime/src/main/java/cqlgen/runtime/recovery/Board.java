package cqlgen.runtime.recovery;

import java.io.IOException;

/**
 * Carries what cannot go in tuples, which may be lost and flow only one way: the coordinator's
 * orders, and the tasks' alarms and receipts. It outlives every worker.
 */
public interface Board {
  /** The latest orders, or null before the first. */
  Orders orders() throws IOException;

  /** The same, or those of a moment ago. It is cheap enough for every turn of a spout. */
  default Orders recentOrders() throws IOException {
    return orders();
  }

  void post(Orders orders) throws IOException;

  /** Asks for a rollback, since the epoch has gone wrong. */
  void raiseAlarm(long epoch, String reason) throws IOException;

  /** The reason for an alarm in the epoch, or null. */
  String alarm(long epoch) throws IOException;

  /** Notes that a task begins an epoch, and returns false if it had before it was restarted. */
  boolean claim(int task, long epoch) throws IOException;

  /** Whether a task has claimed an epoch. */
  boolean hasClaimed(int task, long epoch) throws IOException;

  /** Leaves the receipt for a promise. */
  void leave(String promise, byte[] receipt) throws IOException;

  /** Takes the receipt for a promise away, or returns null if it has not come. */
  byte[] collect(String promise) throws IOException;

  /** Whether a submitter wants the run to take a last checkpoint and end. */
  boolean isAskedToStop();
}
