package cqlgen.runtime.state;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** Saves the changes of some state in memory, and requires that they add up to all of it. */
public final class Cuts {
  private record Open(Sweep sweep, List<byte[]> file, byte[] whole) {}

  private final List<State> states;
  private final List<List<byte[]>> files = List.of(new ArrayList<>(), new ArrayList<>());
  private final Deque<Open> open = new ArrayDeque<>();
  private int cuts;

  /** The state must still be empty. */
  public Cuts(List<State> states) {
    this.states = states;
    State.trackAll(states);
  }

  /** Writes all of some state at once, entry by entry. */
  public static byte[] whole(List<State> states) {
    StateWriter out = new StateWriter();
    out.each(states, state -> out.count(state.version()));
    for (State state : states) {
      Entries entries = state.entries();
      if (entries == null) {
        state.save(out);
      } else {
        out.count(entries.size());
        for (int number = 0; number < entries.limit(); number++) {
          entries.write(number, out);
        }
      }
    }
    return out.toBytes();
  }

  /** Begins a save, which only the first two times has what has not changed. */
  public void cut() {
    Sweep sweep = new Sweep(states);
    if (cuts < files.size()) {
      sweep.makeWhole();
    }
    open.add(new Open(sweep, files.get(cuts++ % files.size()), whole(states)));
  }

  /** Goes on with the oldest save. */
  public void step() {
    if (!open.isEmpty()) {
      open.getFirst().sweep.step();
    }
  }

  /** Completes the saves, and returns what the last restores. */
  public byte[] finish() {
    byte[] filled = null;
    while (!open.isEmpty()) {
      Open cut = open.removeFirst();
      while (!cut.sweep.isDone()) {
        cut.sweep.step();
      }
      cut.sweep.drain(block -> cut.file.add(block.toBytes()));
      filled = cut.sweep.frame().fill(cut.file::forEach);
      assertArrayEquals(cut.whole, filled, "the changes do not add up to the state at their cut");
    }
    return filled;
  }

  public byte[] save() {
    cut();
    return finish();
  }
}
