package cqlgen.runtime.round;

import java.util.List;
import java.util.PriorityQueue;

/** Visits the events of a round's batches in the order of their stamps. */
public final class Merge {
  /** Takes the events from {@code from} up to {@code to} of one of the batches. */
  @FunctionalInterface
  public interface Visitor {
    void visit(int batch, int from, int to);
  }

  private static final class Cursor implements Comparable<Cursor> {
    final Batch<?> batch;
    final int number;
    int next;

    Cursor(Batch<?> batch, int number) {
      this.batch = batch;
      this.number = number;
    }

    @Override
    public int compareTo(Cursor other) {
      int order = batch.compareStamps(next, other.batch, other.next);
      return order != 0 ? order : Integer.compare(number, other.number);
    }
  }

  private Merge() {}

  /** Equal stamps, which only different streams can have, go by the order of the list. */
  public static void inOrder(List<? extends Batch<?>> batches, Visitor visitor) {
    PriorityQueue<Cursor> waiting = new PriorityQueue<>();
    for (int number = 0; number < batches.size(); number++) {
      if (batches.get(number).size() > 0) {
        waiting.add(new Cursor(batches.get(number), number));
      }
    }
    while (!waiting.isEmpty()) {
      Cursor first = waiting.remove();
      Cursor second = waiting.peek();
      int from = first.next;
      int size = first.batch.size();
      first.next = second == null ? size : from + 1;
      while (first.next < size && first.compareTo(second) < 0) {
        first.next++;
      }
      visitor.visit(first.number, from, first.next);
      if (first.next < size) {
        waiting.add(first);
      }
    }
  }
}
