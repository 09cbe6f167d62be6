package cqlgen.runtime.format;

/** Takes the values of one row, in the order of its columns. NULL is null. */
public interface RowWriter {
  void bool(Boolean value);

  void int8(Byte value);

  void int16(Short value);

  void int32(Integer value);

  void int64(Long value);

  void real(Float value);

  void float64(Double value);

  void text(String value);

  void timestamp(Long value);
}
