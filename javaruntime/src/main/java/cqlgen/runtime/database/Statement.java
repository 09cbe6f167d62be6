package cqlgen.runtime.database;

import cqlgen.runtime.format.Column;
import cqlgen.runtime.format.RowWriter;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** The statement of an ON SQL clause, which its database has accepted. */
public final class Statement {
  private static final String INDETERMINATE_TYPE = "42P18";

  private final Database database;
  private final String origin;
  private final List<Column> reply;
  private final boolean byPosition;
  private final String sql;

  Statement(
      Database database,
      String origin,
      List<String> text,
      List<Column.Kind> args,
      List<Column> reply,
      boolean byPosition) {
    this.byPosition = byPosition;
    this.database = database;
    this.origin = origin;
    this.reply = List.copyOf(reply);
    this.sql =
        persist(
            () ->
                database.isServer()
                    ? spellForPostgres(text, args)
                    : checked(String.join("?", text)));
  }

  /** Runs a SELECT and returns its whole reply. */
  public List<Reply> select(Consumer<RowWriter> args) {
    Arguments values = Arguments.of(args, database.isServer());
    return persist(() -> fetch(values.bind(database.statement(sql))));
  }

  /** Runs an INSERT, UPDATE or DELETE, commits it, and returns the number of rows changed. */
  public long write(Consumer<RowWriter> args) {
    Arguments values = Arguments.of(args, database.isServer());
    Database.Attempt<Long> execute = () -> execute(values.bind(database.statement(sql)));
    return database.isServer()
        ? commit(new Transaction(database, origin, execute))
        : persist(execute);
  }

  private long commit(Transaction transaction) {
    try {
      return database.persist(transaction);
    } catch (SQLException e) {
      throw failure(e);
    } catch (DatabaseException lost) {
      if (!transaction.isInDoubt()) {
        throw lost;
      }
      throw new DatabaseException(
          lost.getMessage()
              + "; the last write of the statement at "
              + origin
              + " may or may not have been committed");
    }
  }

  private static long execute(PreparedStatement statement) throws SQLException {
    if (!statement.execute()) {
      return Math.max(statement.getLargeUpdateCount(), 0);
    }
    // With RETURNING there is a row for each change.
    long changed = 0;
    try (ResultSet rows = statement.getResultSet()) {
      while (rows.next()) {
        changed++;
      }
    }
    return changed;
  }

  private <T> T persist(Database.Attempt<T> attempt) {
    try {
      return database.persist(attempt);
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  private DatabaseException failure(SQLException e) {
    return new DatabaseException("the SQL statement at " + origin + " failed: " + Drivers.cause(e));
  }

  /** PostgreSQL gives text of no stated type the type it needs, but in "? IS NULL" cannot tell. */
  private String spellForPostgres(List<String> text, List<Column.Kind> args) throws SQLException {
    try {
      return checked(spell(text, args, ""));
    } catch (SQLException e) {
      if (!INDETERMINATE_TYPE.equals(e.getSQLState())) {
        throw e;
      }
      return checked(spell(text, args, "::text"));
    }
  }

  private static String spell(List<String> text, List<Column.Kind> args, String textCast) {
    StringBuilder sql = new StringBuilder(text.get(0));
    for (int i = 0; i < args.size(); i++) {
      String cast =
          switch (args.get(i)) {
            case BOOLEAN -> "::bool";
            case BYTE, SMALLINT -> "::int2";
            case INTEGER -> "::int4";
            case BIGINT -> "::int8";
            case REAL -> "::float4";
            case DOUBLE -> "::float8";
            case DECIMAL -> "::numeric";
            case DATE -> "::date";
            case TIME -> "::time";
            case VARCHAR, OBJECT -> textCast;
            case TIMESTAMP -> "::timestamptz";
          };
      sql.append(" ?").append(cast).append(' ').append(text.get(i + 1));
    }
    return sql.toString();
  }

  private String checked(String candidate) throws SQLException {
    ResultSetMetaData columns = database.statement(candidate).getMetaData();
    if (!reply.isEmpty()) {
      locate(columns);
    }
    return candidate;
  }

  /** The position in the reply, from 1, of each column to read. An exact match wins. */
  private int[] locate(ResultSetMetaData columns) throws SQLException {
    List<String> names = new ArrayList<>();
    for (int i = 1; columns != null && i <= columns.getColumnCount(); i++) {
      names.add(columns.getColumnLabel(i));
    }
    if (byPosition) {
      return firstOf(names);
    }
    int[] positions = new int[reply.size()];
    for (int i = 0; i < positions.length; i++) {
      String wanted = reply.get(i).name();
      String found =
          names.contains(wanted)
              ? wanted
              : names.stream().filter(wanted::equalsIgnoreCase).findFirst().orElse(null);
      if (found == null) {
        throw new SQLException(
            "its reply has no column "
                + wanted
                + ", only "
                + String.join(", ", names)
                + "; name one with AS");
      }
      positions[i] = names.indexOf(found) + 1;
    }
    return positions;
  }

  private int[] firstOf(List<String> names) throws SQLException {
    if (names.size() < reply.size()) {
      throw new SQLException(
          "its reply has fewer columns than the "
              + reply.size()
              + " of SCHEMA: "
              + String.join(", ", names));
    }
    return IntStream.rangeClosed(1, reply.size()).toArray();
  }

  private List<Reply> fetch(PreparedStatement statement) throws SQLException {
    try (ResultSet rows = statement.executeQuery()) {
      // The positions may have changed since the start, as those of SELECT * do with their table.
      int[] positions = locate(rows.getMetaData());
      List<Reply> replies = new ArrayList<>();
      while (rows.next()) {
        replies.add(row(rows, positions));
      }
      return replies;
    }
  }

  private Reply row(ResultSet rows, int[] positions) throws SQLException {
    Object[] values = new Object[positions.length];
    for (int i = 0; i < values.length; i++) {
      try {
        values[i] = Cell.read(rows, positions[i], database.isServer()).as(reply.get(i));
      } catch (Cell.Misfit e) {
        return new Reply(
            null,
            "the database's reply at "
                + origin
                + " does not fit column "
                + reply.get(i).name()
                + ": "
                + e.getMessage());
      }
    }
    return new Reply(values, null);
  }
}
