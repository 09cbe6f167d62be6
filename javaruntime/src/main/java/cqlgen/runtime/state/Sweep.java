package cqlgen.runtime.state;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/**
 * Writes a task's state as it was at a cut, while the task goes on. It covers the entries that
 * changed since the cut before the last, since two files take turns. No call may overlap a round.
 */
public final class Sweep {
  /** A block stays in the cache from its writing to its checksum. */
  static final int BLOCK_BYTES = 1 << 17;

  private final Frame frame = new Frame(new ArrayList<>());
  private final Deque<Owed> unfinished = new ArrayDeque<>();
  private final Deque<StateWriter> spare = new ArrayDeque<>();
  private List<StateWriter> full = new ArrayList<>();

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

  /** Hands over the blocks that are complete, and takes back some that have been used. */
  public List<StateWriter> exchange(List<StateWriter> used) {
    spare.addAll(used);
    List<StateWriter> taken = full;
    full = new ArrayList<>();
    return taken;
  }

  StateWriter emptyBlock() {
    StateWriter block = spare.isEmpty() ? new StateWriter() : spare.removeLast();
    block.clear();
    return block;
  }

  void add(StateWriter block) {
    full.add(block);
  }
}
