package cqlgen.runtime.format;

import cqlgen.runtime.format.Column.Kind;
import java.math.BigDecimal;
import java.util.List;
import java.util.regex.Pattern;

/** Schemas that are declared as text, and whose rows are arrays. */
final class TestSchemas {
  private static final Pattern DECLARATION =
      Pattern.compile("(\\S+) ([A-Z]+)(?:\\((\\d+)\\))?( NOT NULL)?(?:, |$)");

  private TestSchemas() {}

  static Schema<Object[]> parse(String text) {
    List<Column> columns =
        DECLARATION
            .matcher(text)
            .results()
            .map(
                m ->
                    new Column(
                        m.group(1),
                        Kind.valueOf(m.group(2)),
                        m.group(3) == null ? 0 : Integer.parseInt(m.group(3)),
                        m.group(4) != null))
            .toList();
    return new Schema<>(columns, in -> read(columns, in), (row, out) -> write(columns, row, out));
  }

  private static Object[] read(List<Column> columns, RowReader in) {
    Object[] row = new Object[columns.size()];
    for (int i = 0; i < row.length; i++) {
      row[i] =
          switch (columns.get(i).kind()) {
            case BOOLEAN -> in.bool(i);
            case BYTE -> in.int8(i);
            case SMALLINT -> in.int16(i);
            case INTEGER -> in.int32(i);
            case BIGINT -> in.int64(i);
            case REAL -> in.real(i);
            case DOUBLE -> in.float64(i);
            case VARCHAR -> in.text(i);
            case DECIMAL -> in.decimal(i);
            case DATE -> in.date(i);
            case TIME -> in.time(i);
            case OBJECT -> in.object(i);
            case TIMESTAMP -> in.timestamp(i);
          };
    }
    return row;
  }

  private static void write(List<Column> columns, Object[] row, RowWriter out) {
    for (int i = 0; i < row.length; i++) {
      switch (columns.get(i).kind()) {
        case BOOLEAN -> out.bool((Boolean) row[i]);
        case BYTE -> out.int8((Byte) row[i]);
        case SMALLINT -> out.int16((Short) row[i]);
        case INTEGER -> out.int32((Integer) row[i]);
        case BIGINT -> out.int64((Long) row[i]);
        case REAL -> out.real((Float) row[i]);
        case DOUBLE -> out.float64((Double) row[i]);
        case VARCHAR -> out.text((String) row[i]);
        case DECIMAL -> out.decimal((BigDecimal) row[i]);
        case DATE -> out.date((Long) row[i]);
        case TIME -> out.time((Long) row[i]);
        case OBJECT -> out.object((String) row[i]);
        case TIMESTAMP -> out.timestamp((Long) row[i]);
      }
    }
  }
}
