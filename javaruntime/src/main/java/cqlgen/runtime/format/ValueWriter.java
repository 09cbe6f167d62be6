package cqlgen.runtime.format;

import java.math.BigDecimal;
import java.util.List;

/** Appends a row's values to a list. */
public record ValueWriter(List<Object> values) implements RowWriter {
  @Override
  public void bool(Boolean value) {
    values.add(value);
  }

  @Override
  public void int8(Byte value) {
    values.add(value);
  }

  @Override
  public void int16(Short value) {
    values.add(value);
  }

  @Override
  public void int32(Integer value) {
    values.add(value);
  }

  @Override
  public void int64(Long value) {
    values.add(value);
  }

  @Override
  public void real(Float value) {
    values.add(value);
  }

  @Override
  public void float64(Double value) {
    values.add(value);
  }

  @Override
  public void text(String value) {
    values.add(value);
  }

  @Override
  public void timestamp(Long value) {
    values.add(value);
  }

  @Override
  public void decimal(BigDecimal value) {
    values.add(value);
  }
}
