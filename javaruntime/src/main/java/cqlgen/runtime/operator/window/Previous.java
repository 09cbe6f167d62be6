package cqlgen.runtime.operator.window;

import java.util.List;

/** The rows that came shortly before one, as they were held when it arrived. */
public final class Previous<T> {
  private final List<Long> distances;
  private final List<T> rows;

  Previous(List<Long> distances, List<T> rows) {
    this.distances = distances;
    this.rows = rows;
  }

  /** The row at one of the window's distances. If there was none, its columns are all NULL. */
  public T back(long distance) {
    return rows.get(distances.indexOf(distance));
  }
}
