package cqlgen.runtime.round;

import cqlgen.runtime.state.Codec;
import cqlgen.runtime.state.StateReader;
import cqlgen.runtime.state.StateWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/**
 * The events that one task sends another in one round, in the order of their stamps. It is not
 * changed once it is sent.
 *
 * <p>A stamp is a time, one of the {@link Positions} and a {@link Path}. Comparing stamps gives the
 * order in which one thread would push the events depth first. They are kept in arrays, so that an
 * event costs no object.
 */
public final class Batch<T> {
  /** What {@link #lateAt} gives for an event that is not late. */
  static final long ON_TIME = Long.MAX_VALUE;

  /** What it gives for a row that takes one back, which no operator that uses time gets. */
  static final long TAKEN_BACK = ON_TIME - 1;

  private Object[] rows;
  private long[] times;

  private long[] positions;

  /** Null while no event is late. */
  private long[] lateAt;

  /** Null while every path is empty. */
  private byte[][] paths;

  private int size;

  public Batch(int capacity) {
    rows = new Object[capacity];
    times = new long[capacity];
    positions = new long[capacity];
  }

  public int size() {
    return size;
  }

  @SuppressWarnings("unchecked") // Only add stores rows.
  public T row(int i) {
    return (T) rows[i];
  }

  public long time(int i) {
    return times[i];
  }

  public long position(int i) {
    return positions[i];
  }

  /** The time of a late event's record, which is {@link Clock#MIN_TIME} if that is of no use. */
  long lateAt(int i) {
    return lateAt == null || i >= lateAt.length ? ON_TIME : lateAt[i];
  }

  byte[] path(int i) {
    return paths == null ? null : paths[i];
  }

  void add(T row, long time, long position, long ownTime, byte[] path) {
    if (size == rows.length) {
      grow(Math.max(16, 2 * size));
    }
    rows[size] = row;
    times[size] = time;
    positions[size] = position;
    if (ownTime != ON_TIME) {
      markLate(ownTime);
    }
    if (path != null) {
      if (paths == null) {
        paths = new byte[rows.length][];
      }
      paths[size] = path;
    }
    size++;
  }

  /** Adds a row with the stamp of another batch's. */
  public void addInPlaceOf(T row, Batch<?> other, int i) {
    add(row, other.time(i), other.position(i), other.lateAt(i), other.path(i));
  }

  /** Adds a row that no event has caused, after all that one has. */
  public void addLast(T row) {
    add(row, -Clock.MIN_TIME, Positions.TIMER, ON_TIME, null);
  }

  /** Adds records that are on time, at consecutive positions. */
  void addRun(Segment<T> segment, int from, int to, long position) {
    if (size + to - from > rows.length) {
      grow(Math.max(size + to - from, size + size / 2));
    }
    System.arraycopy(segment.times(), from, times, size, to - from);
    List<T> more = segment.rows();
    for (int i = 0; i < to - from; i++) {
      rows[size + i] = more.get(from + i);
      positions[size + i] = position + i;
    }
    size += to - from;
  }

  /** The events of several batches as one, in the order that {@link Merge} visits them. */
  public static <T> Batch<T> merged(List<Batch<T>> batches) {
    int size = 0;
    for (Batch<T> batch : batches) {
      size += batch.size;
    }
    for (Batch<T> batch : batches) {
      if (batch.size == size) {
        return batch;
      }
    }
    Batch<T> merged = new Batch<>(size);
    Merge.inOrder(
        batches,
        (number, from, to) -> {
          Batch<T> batch = batches.get(number);
          for (int i = from; i < to; i++) {
            merged.addInPlaceOf(batch.row(i), batch, i);
          }
        });
    return merged;
  }

  /** This batch, for a reader that takes other things too. */
  @SuppressWarnings("unchecked") // Nothing is added once it is sent.
  public Batch<Object> untyped() {
    return (Batch<Object>) this;
  }

  boolean isLate(int i) {
    return lateAt(i) != ON_TIME;
  }

  private void markLate(long ownTime) {
    int known = lateAt == null ? 0 : lateAt.length;
    if (size >= known) {
      lateAt = known == 0 ? new long[rows.length] : Arrays.copyOf(lateAt, rows.length);
      Arrays.fill(lateAt, known, rows.length, ON_TIME);
    }
    lateAt[size] = ownTime;
  }

  private void grow(int capacity) {
    rows = Arrays.copyOf(rows, capacity);
    times = Arrays.copyOf(times, capacity);
    positions = Arrays.copyOf(positions, capacity);
    paths = paths == null ? null : Arrays.copyOf(paths, capacity);
  }

  int compareStamps(int i, Batch<?> other, int j) {
    if (times[i] != other.times[j]) {
      return Long.compare(times[i], other.times[j]);
    }
    if (position(i) != other.position(j)) {
      return Long.compare(position(i), other.position(j));
    }
    return Arrays.compareUnsigned(path(i), other.path(j));
  }

  private <R> Batch<R> sharingStamps(Object[] otherRows) {
    Batch<R> view = new Batch<>(0);
    view.rows = otherRows;
    view.times = times;
    view.positions = positions;
    view.lateAt = lateAt;
    view.paths = paths;
    view.size = size;
    return view;
  }

  /** These stamps with other rows, of which so many are not null. The rest are dropped. */
  <R> Batch<R> withRows(Object[] otherRows, int count) {
    Batch<R> all = sharingStamps(otherRows);
    if (count == size) {
      return all;
    }
    Batch<R> kept = new Batch<>(count);
    for (int i = 0; i < size; i++) {
      if (otherRows[i] != null) {
        kept.addInPlaceOf(all.row(i), this, i);
      }
    }
    return kept;
  }

  /** The same events as one of their stream's several readers gets them. */
  public Batch<T> forReader(int reader) {
    Batch<T> view = sharingStamps(rows);
    view.paths = new byte[size][];
    for (int i = 0; i < size; i++) {
      boolean sameAsLast = i > 0 && path(i) == path(i - 1);
      view.paths[i] = sameAsLast ? view.paths[i - 1] : Path.append(path(i), reader);
    }
    return view;
  }

  /** Deals the events into parts, so that those with equal keys are in the same. */
  public List<Batch<T>> split(int parts, Function<T, ?> key) {
    int[] partOfRow = partsOf(parts, key);
    int[] sizes = new int[parts];
    for (int part : partOfRow) {
      sizes[part]++;
    }
    List<Batch<T>> split = new ArrayList<>(parts);
    for (int count : sizes) {
      split.add(new Batch<>(count));
    }
    for (int i = 0; i < size; i++) {
      split.get(partOfRow[i]).addInPlaceOf(row(i), this, i);
    }
    return split;
  }

  /** In a loop of its own, the keys of many rows are fetched from memory at once. */
  private int[] partsOf(int parts, Function<T, ?> key) {
    int[] partOfRow = new int[size];
    for (int i = 0; i < size; i++) {
      partOfRow[i] = partOf(key.apply(row(i)), parts);
    }
    return partOfRow;
  }

  /** Scrambles the hash, or each task's own table would get keys that collide. */
  static int partOf(Object key, int parts) {
    int hash = key == null ? 0 : key.hashCode();
    return (int) (Integer.toUnsignedLong(hash * 0x9E3779B9) * parts >>> Integer.SIZE);
  }

  /** Sends batches of such rows between workers. */
  public static <T> Codec<Batch<T>> codec(Codec<T> rows) {
    return new Codec<>((batch, out) -> batch.write(rows, out), in -> read(rows, in));
  }

  private void write(Codec<T> codec, StateWriter out) {
    out.number(size);
    out.flag(paths != null);
    out.flag(lateAt != null);
    for (int i = 0; i < size; i++) {
      codec.write(row(i), out);
      out.number(times[i] - (i == 0 ? 0 : times[i - 1]));
      out.number(positions[i] - (i == 0 ? 0L : positions[i - 1]));
      if (lateAt != null) {
        out.number(lateAt(i));
      }
      if (paths != null) {
        out.bytes(paths[i]);
      }
    }
  }

  private static <T> Batch<T> read(Codec<T> codec, StateReader in) {
    int size = in.count();
    boolean hasPaths = in.flag();
    boolean hasLate = in.flag();
    Batch<T> batch = new Batch<>(size);
    long time = 0;
    long position = 0;
    for (int i = 0; i < size; i++) {
      T row = codec.read(in);
      time += in.number();
      position += in.number();
      batch.add(row, time, position, hasLate ? in.number() : ON_TIME, hasPaths ? in.bytes() : null);
    }
    return batch;
  }
}
