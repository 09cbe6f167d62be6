package cqlgen.runtime.format;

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
}
