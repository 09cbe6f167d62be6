package cqlgen.runtime.operator.window;

import static cqlgen.runtime.state.Slab.NONE;

import cqlgen.runtime.format.Schema;
import cqlgen.runtime.state.Codec;
import cqlgen.runtime.state.KeyTable;
import cqlgen.runtime.state.StateReader;
import java.io.Serializable;
import java.util.function.Consumer;
import java.util.function.IntFunction;

/**
 * Adds up rows on their way to a window on a grid, for aggregates that depend on no order. The
 * window then gets rows and subtotals.
 */
public record Combiner<I, K, P extends Partial<I, P>>(
    Grid grid, Aggregation<I, K, P, ?> aggregation) implements Serializable {
  /** The aggregates of some rows of a key, between which no step begins and no window closes. */
  record Subtotal<K, P>(K key, P partial) {}

  /**
   * The subtotals of rows that are on time, until a step begins or a window closes. A key's first
   * row goes on as it is, so the window holds the input back for all that a subtotal has.
   */
  public final class Tally {
    /** The word that is 1 once a key has a subtotal. */
    private static final int IS_BEGUN = KeyTable.FIRST_WORD;

    /** No row of this time or a later one may be added. */
    public final long until;

    /** Written only so that the JIT keeps the loads behind it. */
    long fetched;

    private final KeyTable keys = new KeyTable(1 + Partials.wordsOf(aggregation.partials), 0);
    private final Partials<I, P> partials =
        new Partials<>(aggregation.partials, keys.records, IS_BEGUN + 1);

    private Tally(long time) {
      until = Math.min(grid.sliceEnd(time), grid.firstEnd(time));
    }

    public int keyCount() {
      return keys.size();
    }

    /** Announces the rows that come next. */
    public void expect(IntFunction<I> rows, int from, int to) {
      int[] likely = keys.expect(i -> aggregation.key.of(rows.apply(i)), from, to);
      fetched += partials.fetch(likely, 1, to - from + 1);
    }

    /** Shows one of those, which count from 0, and tells whether it has gone into a subtotal. */
    public boolean absorbs(int number, I row) {
      int id = keys.findExpected(number);
      if (id == NONE) {
        keys.addSought();
        return false;
      }
      keys.records.set(id, IS_BEGUN, 1);
      partials.add(id, row);
      return true;
    }

    /** Hands over the subtotals, after which it is of no more use. */
    public void drain(Consumer<Object> subtotals) {
      for (int id = keys.records.next(NONE); id != NONE; id = keys.records.next(id)) {
        if (keys.records.get(id, IS_BEGUN) != 0) {
          subtotals.accept(new Subtotal<>(keys.key(id), partials.export(id)));
        }
      }
    }
  }

  public Tally tallyFrom(long time) {
    return new Tally(time);
  }

  /** The key of a row or a subtotal. */
  public Object keyOf(Object item) {
    return aggregation.keyOfItem(item);
  }

  /** Sends rows and subtotals between workers. */
  @SuppressWarnings("unchecked") // A tally yields nothing else.
  public Codec<Object> codec(Schema<I> rows) {
    return new Codec<>(
        (item, out) -> {
          out.flag(item instanceof Subtotal);
          if (item instanceof Subtotal<?, ?> subtotal) {
            out.value(subtotal.key);
            ((P) subtotal.partial).save(out);
          } else {
            out.row(rows, (I) item);
          }
        },
        in -> in.flag() ? readSubtotal(in) : in.row(rows));
  }

  private Subtotal<K, P> readSubtotal(StateReader in) {
    Subtotal<K, P> subtotal = new Subtotal<>(in.value(), aggregation.partials.get());
    subtotal.partial.restore(in);
    return subtotal;
  }
}
