package cqlgen.runtime.format;

import java.math.BigDecimal;

/** The values of the record that is being decoded. */
final class Values implements RowReader {
  final Object[] columns;
  long time;
  TimeKind timeKind = TimeKind.ABSENT;

  Values(Target target) {
    columns = new Object[target.attributes];
  }

  void setTime(long value, TimeKind kind) {
    time = value;
    timeKind = kind;
  }

  @Override
  public Boolean bool(int column) {
    return (Boolean) columns[column];
  }

  @Override
  public Byte int8(int column) {
    return (Byte) columns[column];
  }

  @Override
  public Short int16(int column) {
    return (Short) columns[column];
  }

  @Override
  public Integer int32(int column) {
    return (Integer) columns[column];
  }

  @Override
  public Long int64(int column) {
    return (Long) columns[column];
  }

  @Override
  public Float real(int column) {
    return (Float) columns[column];
  }

  @Override
  public Double float64(int column) {
    return (Double) columns[column];
  }

  @Override
  public String text(int column) {
    return (String) columns[column];
  }

  @Override
  public Long timestamp(int column) {
    return (Long) columns[column];
  }

  @Override
  public BigDecimal decimal(int column) {
    return (BigDecimal) columns[column];
  }
}
