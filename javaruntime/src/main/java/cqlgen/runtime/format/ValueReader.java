package cqlgen.runtime.format;

import java.math.BigDecimal;
import java.util.List;

/** Reads a row from values that already have their columns' classes. */
public record ValueReader(List<?> values) implements RowReader {
  @Override
  public Boolean bool(int column) {
    return (Boolean) values.get(column);
  }

  @Override
  public Byte int8(int column) {
    return (Byte) values.get(column);
  }

  @Override
  public Short int16(int column) {
    return (Short) values.get(column);
  }

  @Override
  public Integer int32(int column) {
    return (Integer) values.get(column);
  }

  @Override
  public Long int64(int column) {
    return (Long) values.get(column);
  }

  @Override
  public Float real(int column) {
    return (Float) values.get(column);
  }

  @Override
  public Double float64(int column) {
    return (Double) values.get(column);
  }

  @Override
  public String text(int column) {
    return (String) values.get(column);
  }

  @Override
  public Long timestamp(int column) {
    return (Long) values.get(column);
  }

  @Override
  public BigDecimal decimal(int column) {
    return (BigDecimal) values.get(column);
  }
}
