package cqlgen.runtime.run;

import cqlgen.runtime.format.Encoder;
import cqlgen.runtime.format.ValueWriter;
import cqlgen.runtime.migrate.FormatOne;
import cqlgen.runtime.state.Codec;
import cqlgen.runtime.state.Saved;
import cqlgen.runtime.state.Scalar;
import cqlgen.runtime.state.State;
import cqlgen.runtime.state.StateReader;
import cqlgen.runtime.state.StateWriter;
import cqlgen.runtime.state.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * What the changes of a stream add up to. A checkpoint holds it, and knows nothing of its file,
 * which each run that ends writes anew.
 */
public final class FinalTable<T> {
  private static final class Kept<T> extends Table.Entry<Object> {
    T row;
    long count;

    Kept(Object key) {
      super(key);
    }
  }

  private record Placed<T>(byte[] order, Kept<T> kept) {}

  private final Writing.Stream<T> stream;
  private final Changes<T> changes;
  private final Table<Kept<T>> rows =
      new Table<Kept<T>>(new Codec<>(this::write, this::read))
          .merging((first, later) -> add(first, later.row, later.count));
  private final ValueWriter gathered = new ValueWriter(new ArrayList<>());
  private boolean hasChanged;

  public FinalTable(Writing.Stream<T> stream) {
    this.stream = stream;
    changes = stream.changes();
  }

  /** Whether it has ever had a change. */
  public boolean hasChanged() {
    return hasChanged;
  }

  public void apply(T change) {
    hasChanged = true;
    String kind = (String) valuesOf(change).get(0);
    if (Changes.INSERT.equals(kind) || Changes.UPDATE_AFTER.equals(kind)) {
      add(keptFor(changes.key().of(change)), change, 1);
    } else if (Changes.DELETE.equals(kind) || !changes.isKeyed()) {
      Kept<T> kept = rows.get(changes.key().of(change));
      if (kept != null && --kept.count == 0) {
        rows.remove(kept);
      }
    }
  }

  private Kept<T> keptFor(Object key) {
    Kept<T> kept = rows.get(key);
    if (kept == null) {
      kept = new Kept<>(key);
      rows.add(kept);
    }
    return kept;
  }

  private void add(Kept<T> kept, T row, long count) {
    if (changes.isKeyed() || kept.count == 0) {
      kept.row = row;
      kept.count = 0;
    }
    kept.count += count;
  }

  /** The list is good until the next call. */
  private List<Object> valuesOf(T change) {
    gathered.values().clear();
    stream.schema().write(change, gathered);
    return gathered.values();
  }

  public long size() {
    return rows.stream().mapToLong(kept -> kept.count).sum();
  }

  /** Writes the header and the rows. */
  public void writeTo(Destination destination, Writing writing) {
    List<Placed<T>> sorted = new ArrayList<>(rows.size());
    rows.stream().forEach(kept -> sorted.add(new Placed<>(changes.order().of(kept.row), kept)));
    sorted.sort(Comparator.comparing(Placed::order, Arrays::compareUnsigned));
    Encoder<T> encoder = writing.encoderOf(stream);
    if (!writing.isMadeWhole() && !writing.place().isFolder()) {
      encoder.header(destination.buffer());
    }
    for (Placed<T> placed : sorted) {
      for (long i = 0; i < placed.kept.count; i++) {
        encoder.row(placed.kept.row, destination.buffer());
        String refusal = destination.endRow(out -> stream.schema().write(placed.kept.row, out));
        if (refusal != null) {
          throw new RunFailure(
              "cannot write %s: a row of %s is %s"
                  .formatted(writing.place().given(), stream.name(), refusal));
        }
      }
    }
    destination.flush();
  }

  public List<State> state() {
    return List.of(Scalar.shared(() -> hasChanged ? 1L : 0L, had -> hasChanged = had != 0), rows);
  }

  /** Files what has been saved of its state. */
  public Saved saved(byte[] state) {
    return new Saved(Saved.Kind.TABLE, stream.name(), stream.name(), changes.fingerprint(), state);
  }

  /** Format 2 has no versions, so it starts with 0 or 1 in place of the number of parts. */
  public void restore(Saved saved) {
    List<State> parts = state();
    boolean hasVersions = saved.reader().count() == parts.size();
    byte[] bytes =
        hasVersions ? saved.state() : FormatOne.upgrade(saved.state(), parts.size(), null);
    if (!State.restoreAll(parts, List.of(bytes), key -> true)) {
      throw new IllegalStateException("the saved table of " + stream.name() + " does not fit it");
    }
  }

  private void write(Kept<T> kept, StateWriter out) {
    out.row(stream.schema(), kept.row);
    out.number(kept.count);
  }

  private Kept<T> read(StateReader in) {
    T row = in.row(stream.schema());
    Kept<T> kept = new Kept<>(changes.key().of(row));
    add(kept, row, in.number());
    return kept;
  }
}
