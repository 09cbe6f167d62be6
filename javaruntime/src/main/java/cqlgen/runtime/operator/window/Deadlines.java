package cqlgen.runtime.operator.window;

import java.util.Arrays;
import java.util.NavigableSet;
import java.util.TreeSet;

/** Orders the timers of an operator's partitions, of which each has at most one. */
final class Deadlines {
  static final long NEVER = Long.MAX_VALUE;

  /** When the timers fire that empty a window at the end. No input event is that late. */
  static final long END_OF_INPUT = 1L << 62;

  private final NavigableSet<Partition<?>> due = new TreeSet<>(Deadlines::compare);

  /** No timer is due before this. */
  private long earliest = NEVER;

  void set(Partition<?> partition, long deadline) {
    if (partition.deadline == deadline) {
      return;
    }
    if (partition.deadline != NEVER) {
      due.remove(partition);
    }
    partition.deadline = deadline;
    if (deadline != NEVER) {
      due.add(partition);
      earliest = Math.min(earliest, deadline);
    }
  }

  void advanceTo(long time) {
    if (time < earliest) {
      return;
    }
    while (!due.isEmpty() && due.first().deadline <= time) {
      due.pollFirst().fire();
    }
    earliest = due.isEmpty() ? NEVER : due.first().deadline;
  }

  private static int compare(Partition<?> a, Partition<?> b) {
    return a.deadline == b.deadline
        ? Arrays.compareUnsigned(a.timerKey(), b.timerKey())
        : Long.compare(a.deadline, b.deadline);
  }
}
