package cqlgen.runtime.format;

import java.io.Serializable;
import java.util.List;

/** The columns of a row class, and how to build a row and take it apart. */
public final class Schema<T> implements Serializable {
  private static final long serialVersionUID = 1L;

  /** Builds a row from its values. */
  @FunctionalInterface
  public interface Reader<T> extends Serializable {
    T read(RowReader in);
  }

  /** Hands over a row's values. */
  @FunctionalInterface
  public interface Writer<T> extends Serializable {
    void write(T row, RowWriter out);
  }

  private final Column[] columns;
  private final Reader<T> reader;
  private final Writer<T> writer;

  public Schema(List<Column> columns, Reader<T> reader, Writer<T> writer) {
    this.columns = columns.toArray(new Column[0]);
    this.reader = reader;
    this.writer = writer;
  }

  public List<Column> columns() {
    return List.of(columns);
  }

  public T read(RowReader in) {
    return reader.read(in);
  }

  public void write(T row, RowWriter out) {
    writer.write(row, out);
  }
}
