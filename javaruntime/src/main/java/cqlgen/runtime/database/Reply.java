package cqlgen.runtime.database;

import cqlgen.runtime.format.RowReader;
import java.math.BigDecimal;

/** One row of a SELECT's reply. */
public final class Reply implements RowReader {
  private final Object[] values;
  private final String misfit;

  Reply(Object[] values, String misfit) {
    this.values = values;
    this.misfit = misfit;
  }

  /** The row that stands for an empty reply. */
  public static Reply ofNulls(int columns) {
    return new Reply(new Object[columns], null);
  }

  /** Null, or which value does not fit its column. The row then has no values. */
  public String misfit() {
    return misfit;
  }

  @Override
  public Boolean bool(int column) {
    return (Boolean) values[column];
  }

  @Override
  public Byte int8(int column) {
    return (Byte) values[column];
  }

  @Override
  public Short int16(int column) {
    return (Short) values[column];
  }

  @Override
  public Integer int32(int column) {
    return (Integer) values[column];
  }

  @Override
  public Long int64(int column) {
    return (Long) values[column];
  }

  @Override
  public Float real(int column) {
    return (Float) values[column];
  }

  @Override
  public Double float64(int column) {
    return (Double) values[column];
  }

  @Override
  public String text(int column) {
    return (String) values[column];
  }

  @Override
  public BigDecimal decimal(int column) {
    return (BigDecimal) values[column];
  }

  @Override
  public Long timestamp(int column) {
    return (Long) values[column];
  }
}
