package cqlgen.runtime.operator.window;

import cqlgen.runtime.state.Entries;
import cqlgen.runtime.state.Numbered;
import cqlgen.runtime.state.State;
import cqlgen.runtime.state.StateReader;
import cqlgen.runtime.state.StateWriter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Saves the rows of a window's large partitions one by one. Within their partition's entry, all
 * would be written at once for each that comes.
 */
final class Stowage implements State {
  /** A partition with more rows has them stowed from then on. */
  static final int MOST_IN_ENTRY = 32;

  /** One row, with all that its partition keeps for it. */
  static final class Stowed {
    private final Scoped partition;
    private final long serial;
    private final Consumer<StateWriter> writer;
    private int number = Numbered.NONE;

    private Stowed(Scoped partition, long serial, Consumer<StateWriter> writer) {
      this.partition = partition;
      this.serial = serial;
      this.writer = writer;
    }
  }

  private record Read(long serial, Runnable putBack) {}

  private final Keeper<?, ?> keeper;
  private final Numbered<Stowed> all =
      new Numbered<>((row, number) -> row.number = number) {
        @Override
        public void write(int number, StateWriter out) {
          Stowed row = get(number);
          out.number(row.serial);
          out.value(row.partition.instance());
          out.value(row.partition.key());
          row.writer.accept(out);
        }
      };

  private long added;

  Stowage(Keeper<?, ?> keeper) {
    this.keeper = keeper;
  }

  boolean isWantedBy(WindowPartition<?, ?> partition) {
    return all.isTracked() && partition.size() > MOST_IN_ENTRY;
  }

  Stowed add(Scoped partition, Consumer<StateWriter> writer) {
    Stowed row = new Stowed(partition, added++, writer);
    all.add(row);
    return row;
  }

  /** Comes before a change of a row. It takes null for one that is not stowed. */
  void change(Stowed row) {
    if (row != null && row.number != Numbered.NONE) {
      all.change(row.number);
    }
  }

  /** Likewise. */
  void remove(Stowed row) {
    if (row != null) {
      all.remove(row.number);
    }
  }

  @Override
  public int version() {
    return 2;
  }

  @Override
  public Entries entries() {
    return all;
  }

  /** Puts the rows back into their partitions, which have been restored before. */
  @Override
  public void restore(StateReader in, Predicate<Object> owns) {
    List<Read> rows = new ArrayList<>();
    in.each(
        () -> {
          long serial = in.number();
          Scoped name = new Scoped(in.value(), in.value());
          rows.add(new Read(serial, keeper.restoredOrBlank(name).restoreStowed(in, owns)));
        });
    rows.sort(Comparator.comparingLong(Read::serial));
    rows.forEach(row -> row.putBack.run());
  }

  /** Format 2 has all rows within their partitions. */
  @Override
  public boolean restoreOther(int version, StateReader in, Predicate<Object> owns) {
    return version == 1;
  }

  @Override
  public void settle() {
    keeper.resume();
  }
}
