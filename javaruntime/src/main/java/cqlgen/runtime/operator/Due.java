package cqlgen.runtime.operator;

import cqlgen.runtime.format.Schema;
import cqlgen.runtime.state.Codec;
import cqlgen.runtime.state.Log;
import cqlgen.runtime.state.State;
import cqlgen.runtime.state.Timers;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/** Rows by key, each until a deadline of its own. Those that are due together go as they came. */
public final class Due<T> {
  /** A row that is kept. Its time is that of its arrival. */
  public static final class Row<T> extends Log.Entry<Row<T>> {
    public final T value;

    /** Null unless the row yields something when it is due. */
    private byte[] turn;

    private final Timers.Timer<Row<T>> timer = new Timers.Timer<>(this);

    Row(Object key, T value, long time, byte[] turn) {
      super(key, time);
      this.value = value;
      this.turn = turn;
    }
  }

  private final byte rank;
  private final Output<?> out;
  private final Consumer<T> onDue;
  private final Timers<Row<T>> timers = new Timers<>(Due::compare, this::release);
  private final Log<Row<T>> rows;

  /** The rank orders those of one operator, whose rows are due together. */
  public Due(int rank, Schema<T> schema, Output<?> out, Consumer<T> onDue) {
    this.rank = (byte) rank;
    this.out = out;
    this.onDue = onDue;
    this.rows = new Log<>(codec(schema), out::hold).whenRestored(row -> timers.resume(row.timer));
    timers.changing(rows::change);
  }

  private static <T> Codec<Row<T>> codec(Schema<T> schema) {
    return new Codec<>(
        (row, out) -> {
          out.value(row.key);
          out.row(schema, row.value);
          out.number(row.time);
          out.flag(row.turn != null);
          if (row.turn != null) {
            out.bytes(row.turn);
          }
          row.timer.save(out);
        },
        in -> {
          Row<T> row =
              new Row<>(in.value(), in.row(schema), in.number(), in.flag() ? in.bytes() : null);
          row.timer.restore(in);
          return row;
        });
  }

  private static int compare(Row<?> a, Row<?> b) {
    return Arrays.compareUnsigned(a.turn, b.turn);
  }

  /** Keeps a row of the present event. Only one that {@code isAnnounced} is handed on when due. */
  public void keep(Object key, T value, long time, long deadline, boolean isAnnounced) {
    Row<T> row = new Row<>(key, value, time, isAnnounced ? turnAt(time) : null);
    rows.add(row);
    timers.set(row.timer, deadline);
  }

  private byte[] turnAt(long time) {
    byte[] arrival = out.arrival();
    ByteBuffer turn = ByteBuffer.allocate(1 + Long.BYTES + arrival.length);
    return turn.put(rank).putLong(time ^ Long.MIN_VALUE).put(arrival).array();
  }

  /** The oldest row with a key, or null. */
  public Row<T> oldestOf(Object key) {
    return rows.oldestOf(key);
  }

  /** Has a row go unnoticed. */
  public void silence(Row<T> row) {
    if (row.turn != null) {
      rows.change(row);
      row.turn = null;
    }
  }

  public void remove(Row<T> row) {
    rows.remove(row);
    timers.set(row.timer, Timers.NEVER);
  }

  /** No row is due before this. */
  public long earliest() {
    return timers.earliest();
  }

  public void advanceTo(long time) {
    timers.advanceTo(time);
  }

  private void release(Row<T> row, long deadline) {
    rows.remove(row);
    if (row.turn != null) {
      out.timer(deadline, row.turn);
      onDue.accept(row.value);
    }
  }

  public List<State> state() {
    return List.of(rows, timers);
  }
}
