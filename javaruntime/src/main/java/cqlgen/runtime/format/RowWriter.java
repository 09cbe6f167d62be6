package cqlgen.runtime.format;

import java.math.BigDecimal;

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

  /** Unless a writer knows better, a DECIMAL is text. */
  default void decimal(BigDecimal value) {
    text(value == null ? null : value.toPlainString());
  }

  default void date(Long value) {
    int64(value);
  }

  default void time(Long value) {
    int64(value);
  }

  default void object(String value) {
    text(value);
  }
}
