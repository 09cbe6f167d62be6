package cqlgen.runtime.operator.window;

import cqlgen.runtime.state.StateReader;
import cqlgen.runtime.state.StateWriter;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Holds a row for each key, for the unique and frequent kinds. */
final class KeyedPartition<H extends Held<?>> extends Partition<H> {
  private static final class Tally<H> {
    H held;
    long count;
    long slack;
  }

  /** In the order that the keys were admitted. */
  private final Map<Object, Tally<H>> tallies = new LinkedHashMap<>();

  private long arrivals;

  KeyedPartition(Keeper<?, H> keeper, Scoped name) {
    super(keeper, name);
  }

  @Override
  void arrive(H x, long time) {
    arrivals++;
    boolean isLossy = keep.kind == Keep.Kind.LOSSY_FREQUENT;
    Tally<H> tally = tallies.get(x.key);
    if (tally == null && (keep.kind != Keep.Kind.FREQUENT || makeRoom())) {
      tally = new Tally<>();
      tally.slack = isLossy ? (arrivals - 1) / keep.size : 0;
      tallies.put(x.key, tally);
    } else if (tally == null || keep.kind == Keep.Kind.FIRST_UNIQUE) {
      return;
    } else {
      keeper.leave(tally.held, keep.kind != Keep.Kind.LAST_UNIQUE);
    }
    tally.count++;
    tally.held = keep.rowsLeave() ? x : null;
    keeper.enter(x, isLossy && tally.count < keep.share * arrivals);
    if (isLossy && arrivals % keep.size == 0) {
      dropKeys(t -> t.count + t.slack <= arrivals / keep.size);
    }
  }

  /** Lowers every count if the window is full. Each step down was paid for by an arrival. */
  private boolean makeRoom() {
    if (tallies.size() == keep.size) {
      dropKeys(t -> --t.count == 0);
    }
    return tallies.size() < keep.size;
  }

  private void dropKeys(Predicate<Tally<H>> goes) {
    for (Iterator<Tally<H>> all = tallies.values().iterator(); all.hasNext(); ) {
      Tally<H> tally = all.next();
      if (goes.test(tally)) {
        keeper.leave(tally.held, false);
        all.remove();
      }
    }
  }

  @Override
  boolean isBlank() {
    return tallies.isEmpty() && keep.kind != Keep.Kind.LOSSY_FREQUENT;
  }

  @Override
  void save(StateWriter state) {
    state.number(arrivals);
    state.each(
        tallies.entrySet(),
        entry -> {
          Tally<H> tally = entry.getValue();
          state.value(entry.getKey());
          state.number(tally.count);
          state.number(tally.slack);
          if (keep.rowsLeave()) {
            keeper.saveRow(tally.held, state);
          }
        });
  }

  @Override
  void restore(StateReader state, Supplier<H> rows) {
    arrivals = state.number();
    state.each(
        () -> {
          Tally<H> tally = new Tally<>();
          tallies.put(state.value(), tally);
          tally.count = state.number();
          tally.slack = state.number();
          tally.held = keep.rowsLeave() ? rows.get() : null;
        });
  }
}
