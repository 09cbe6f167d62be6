package cqlgen.runtime.run;

import cqlgen.runtime.state.Saved;
import cqlgen.runtime.state.StateReader;
import cqlgen.runtime.state.StateWriter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Lets the unconnected parts of a program write lines one part after another, though they run at
 * once. Otherwise the order of their rejects would differ from run to run.
 */
public final class Turns {
  /** Past this, memory matters more than order. */
  private static final long MOST_WAITING_BYTES = 64 << 20;

  private final Set<String> turns;

  /** Those of them that have yet to end. */
  private final Set<String> running;

  private final Map<String, List<byte[]>> waiting = new LinkedHashMap<>();
  private long waitingBytes;

  /**
   * Goes on from the lines that wait in a checkpoint.
   *
   * @param clocks those whose inputs all end, in the order of their turns. Others never wait
   */
  public Turns(List<String> clocks, List<Saved> saved) {
    turns = Set.copyOf(clocks);
    running = new HashSet<>(clocks);
    clocks.forEach(clock -> waiting.put(clock, new ArrayList<>()));
    for (Saved lines : saved) {
      for (StateReader in = lines.reader(); !in.isAtEnd(); ) {
        add(lines.name(), in.bytes());
      }
    }
  }

  void add(String clock, byte[] line) {
    waiting.computeIfAbsent(clock, live -> new ArrayList<>()).add(line);
    waitingBytes += line.length;
  }

  void ended(String clock) {
    running.remove(clock);
  }

  /** Hands over the lines whose turn has come, or all. */
  void release(boolean all, Consumer<byte[]> write) {
    boolean isTurn = true;
    for (Map.Entry<String, List<byte[]>> part : waiting.entrySet()) {
      if (isTurn || all || !turns.contains(part.getKey()) || waitingBytes > MOST_WAITING_BYTES) {
        part.getValue().forEach(line -> waitingBytes -= line.length);
        part.getValue().forEach(write);
        part.getValue().clear();
      }
      isTurn &= !running.contains(part.getKey());
    }
  }

  List<Saved> save() {
    List<Saved> saved = new ArrayList<>();
    waiting.forEach(
        (clock, lines) -> {
          if (!lines.isEmpty()) {
            StateWriter out = new StateWriter();
            lines.forEach(out::bytes);
            saved.add(Saved.of(Saved.Kind.WAITING_REJECTS, clock, out));
          }
        });
    return saved;
  }
}
