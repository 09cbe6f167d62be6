package cqlgen.runtime.recovery;

import cqlgen.runtime.state.State;
import cqlgen.runtime.state.Sweep;
import java.util.ArrayList;
import java.util.List;

/**
 * Decides at each cut where some state goes: into the checkpoint itself, into a new file, or with
 * only its changes at the end of an earlier one. Two files take turns, so that the two checkpoints
 * which are kept share no byte.
 */
public final class EntriesWriter {
  /** State of up to this size needs no file. */
  static final int MOST_INLINE_BYTES = 1 << 16;

  /** A file may have so many times the state's entries, and the bytes that it began with. */
  static final int GROWTH = 2;

  /** Bounds the time that a cut takes to find out whether the state is small. */
  private static final int MOST_INLINE_STEPS = 16;

  /** A file, and what it has been given so far. */
  private static final class Filling {
    final EntriesFile file;
    long records;
    int cuts;

    Filling(EntriesFile file) {
      this.file = file;
    }

    boolean hasRoomFor(Sweep sweep) {
      long firstBytes = file.firstBytes();
      return records + sweep.owed() <= GROWTH * sweep.frame().size()
          && (firstBytes == 0 || file.bytes() <= GROWTH * firstBytes);
    }
  }

  private final Saver saver;
  private final String name;
  private final List<State> states;

  /** The files of the last cut and of the one before, or null. */
  private Filling last;

  private Filling next;

  EntriesWriter(Saver saver, String name, List<State> states) {
    this.saver = saver;
    this.name = name;
    this.states = states;
    State.trackAll(states);
  }

  /** Returns what the checkpoint is to hold. It is called within {@link Saver#cut}. */
  public byte[] cut() {
    Sweep sweep = new Sweep(states);
    Filling filling = next;
    next = last;
    last = null;
    if (filling == null || !filling.hasRoomFor(sweep)) {
      sweep.makeWhole();
      if (finishesSmall(sweep)) {
        List<byte[]> blocks = new ArrayList<>();
        sweep.drain(block -> blocks.add(block.toBytes()));
        return sweep.frame().fill(blocks::forEach);
      }
      filling = new Filling(new EntriesFile(saver.options.recovery().folder(), saver.cuts(), name));
      filling.records = sweep.frame().size();
    } else {
      filling.records += sweep.owed();
    }
    last = filling;
    EntriesFile file = filling.file;
    saver.later(() -> saver.write(sweep, file));
    return new Filed(file.name(), ++filling.cuts, sweep.frame()).toBytes();
  }

  private boolean finishesSmall(Sweep sweep) {
    for (int steps = MOST_INLINE_STEPS + states.size(); steps > 0 && !sweep.isDone(); steps--) {
      sweep.step();
      if (sweep.waitingBytes() > MOST_INLINE_BYTES) {
        return false;
      }
    }
    return sweep.isDone();
  }
}
