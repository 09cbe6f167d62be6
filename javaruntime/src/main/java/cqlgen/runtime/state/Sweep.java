package cqlgen.runtime.state;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * Writes a task's state as it was at a cut, while the task goes on. It covers the entries that
 * changed since the cut before the last, since two files take turns. Only {@link #drain} may
 * overlap a round.
 */
public final class Sweep {
  /** A block stays in the cache from its writing to its checksum. */
  static final int BLOCK_BYTES = 1 << 17;

  private final Frame frame = new Frame(new ArrayList<>());
  private final Deque<Owed> unfinished = new ArrayDeque<>();
  private final Queue<StateWriter> spare = new ConcurrentLinkedQueue<>();
  private final Queue<StateWriter> full = new ConcurrentLinkedQueue<>();
  private boolean hasFilledBlock;

  /** Cuts, between two rounds. It writes no entry yet. */
  public Sweep(List<State> states) {
    for (State state : states) {
      Entries entries = state.entries();
      if (entries == null) {
        StateWriter out = new StateWriter();
        state.save(out);
        frame.parts().add(new Frame.Part(state.version(), 0, 0, out.toBytes()));
      } else {
        Owed owed = new Owed(this, frame.parts().size(), entries);
        unfinished.add(owed);
        frame.parts().add(new Frame.Part(state.version(), entries.size(), owed.limitInUse(), null));
      }
    }
  }

  public Frame frame() {
    return frame;
  }

  /** How many records are still to be written. */
  public long owed() {
    return unfinished.stream().mapToLong(Owed::count).sum();
  }

  /** Has it cover the entries that have not changed too. It must follow the cut at once. */
  public void makeWhole() {
    unfinished.forEach(Owed::takeAll);
  }

  public boolean isDone() {
    return unfinished.isEmpty();
  }

  /** Writes some more entries. */
  public void step() {
    if (!isDone() && unfinished.getFirst().step()) {
      unfinished.removeFirst();
    }
  }

  /** The bytes of the blocks that wait to be taken. */
  public long waitingBytes() {
    return full.stream().mapToLong(StateWriter::size).sum();
  }

  /** Takes a block, and is done with it when it returns. */
  @FunctionalInterface
  public interface Sink<X extends Exception> {
    void take(StateWriter block) throws X;
  }

  /** Hands over the blocks that are complete. */
  public <X extends Exception> void drain(Sink<X> sink) throws X {
    for (StateWriter block = full.poll(); block != null; block = full.poll()) {
      sink.take(block);
      block.clear();
      spare.add(block);
    }
  }

  /** Only the first starts small, since a sweep may need no more. */
  StateWriter emptyBlock() {
    StateWriter block = spare.poll();
    if (block == null) {
      block = hasFilledBlock ? new StateWriter(BLOCK_BYTES + BLOCK_BYTES / 32) : new StateWriter();
    }
    return block;
  }

  void add(StateWriter block) {
    hasFilledBlock |= block.size() >= BLOCK_BYTES;
    full.add(block);
  }
}
