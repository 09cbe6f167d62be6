package cqlgen.runtime.operator.window;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** A queue that can be indexed, and gives its memory back as it empties. */
final class Ring<E> {
  private static final int FEWEST_TO_SHRINK = 64;

  private List<E> slots = List.of();
  private int head;
  private int size;

  int size() {
    return size;
  }

  boolean isEmpty() {
    return size == 0;
  }

  /** Counts from the oldest. */
  E get(int index) {
    return slots.get((head + index) & (slots.size() - 1));
  }

  void add(E element) {
    if (size == slots.size()) {
      resize(Math.max(2, 2 * size));
    }
    slots.set((head + size++) & (slots.size() - 1), element);
  }

  E removeOldest() {
    E oldest = slots.set(head, null);
    head = (head + 1) & (slots.size() - 1);
    size--;
    if (slots.size() >= FEWEST_TO_SHRINK && size < slots.size() / 8) {
      resize(slots.size() / 4);
    }
    return oldest;
  }

  /** Sorts stably. */
  void sort(Comparator<E> order) {
    resize(slots.size());
    slots.subList(0, size).sort(order);
  }

  private void resize(int capacity) {
    List<E> resized = new ArrayList<>(Collections.nCopies(capacity, null));
    for (int i = 0; i < size; i++) {
      resized.set(i, get(i));
    }
    slots = resized;
    head = 0;
  }
}
