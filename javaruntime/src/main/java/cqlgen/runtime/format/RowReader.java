package cqlgen.runtime.format;

import java.math.BigDecimal;

/**
 * The values of one row. Call the method of each column's kind once, in ascending order of columns.
 * NULL is null.
 */
public interface RowReader {
  Boolean bool(int column);

  Byte int8(int column);

  Short int16(int column);

  Integer int32(int column);

  Long int64(int column);

  Float real(int column);

  Double float64(int column);

  String text(int column);

  Long timestamp(int column);

  /** Unless a reader knows better, a DECIMAL is text. */
  default BigDecimal decimal(int column) {
    String digits = text(column);
    return digits == null ? null : new BigDecimal(digits);
  }

  default Long date(int column) {
    return int64(column);
  }

  default Long time(int column) {
    return int64(column);
  }

  default String object(int column) {
    return text(column);
  }
}
