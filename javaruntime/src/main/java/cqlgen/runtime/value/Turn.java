package cqlgen.runtime.value;

/**
 * Says when a row or a pair entered a window.
 *
 * @param row numbers the rows in the order that they entered; of a pair, it is the later one
 * @param partner the earlier row of a pair, or 0
 */
public record Turn(long row, long partner) implements Comparable<Turn> {
  @Override
  public int compareTo(Turn other) {
    return row == other.row ? Long.compare(partner, other.partner) : Long.compare(row, other.row);
  }
}
