package cqlgen.runtime.database;

import cqlgen.runtime.format.Column;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.SQLTransientException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * One connection, which is made again if it is lost. Only one thread may use it at a time. All
 * failures are {@link DatabaseException}s.
 */
public final class Database implements AutoCloseable {
  /** How long a run waits for a database that is lost or locked. */
  static final Duration PATIENCE = Duration.ofSeconds(30);

  private static final long RETRY_PAUSE_MILLIS = 250;
  private static final int PING_SECONDS = 5;

  private final DatabaseUrl url;
  private final Consumer<String> warn;
  private final Map<String, PreparedStatement> prepared = new HashMap<>();
  private Connection connection;

  private Database(DatabaseUrl url, Consumer<String> warn, Connection connection) {
    this.url = url;
    this.warn = warn;
    this.connection = connection;
  }

  /** Connects to a database. It tells warn whenever the connection is lost. */
  public static Database open(DatabaseUrl url, Consumer<String> warn) {
    try {
      return new Database(url, warn, Drivers.connect(url));
    } catch (SQLException e) {
      throw new DatabaseException("cannot open the database " + url + ": " + Drivers.cause(e));
    }
  }

  /**
   * Checks a statement's SQL, and that its reply has the columns.
   *
   * @param origin the clause's place, as FILE:LINE
   * @param text the SQL cut at its ? marks, so it has one more piece than there are args
   * @param reply the columns to read from a SELECT, which are found by name, ignoring case
   */
  public Statement prepare(
      String origin, List<String> text, List<Column.Kind> args, List<Column> reply) {
    return new Statement(this, origin, text, args, reply, false);
  }

  /** Like {@link #prepare}, but takes the first columns of the reply in order. */
  public Statement prepareByPosition(
      String origin, List<String> text, List<Column.Kind> args, List<Column> reply) {
    return new Statement(this, origin, text, args, reply, true);
  }

  /** Ends the connection. */
  @Override
  public void close() {
    prepared.clear();
    try {
      if (connection != null) {
        connection.close();
      }
    } catch (SQLException ignored) {
      // Every write has been committed or given up by now.
    }
    connection = null;
  }

  boolean isServer() {
    return url.isServer();
  }

  void warn(String message) {
    warn.accept(message);
  }

  PreparedStatement statement(String sql) throws SQLException {
    PreparedStatement statement = prepared.get(sql);
    if (statement == null) {
      statement = connection.prepareStatement(sql);
      prepared.put(sql, statement);
    }
    return statement;
  }

  /** Work that is safe to start again on a new connection. */
  interface Attempt<T> {
    T run() throws SQLException;
  }

  /** Runs an attempt until it ends with the connection still up, or patience runs out. */
  <T> T persist(Attempt<T> attempt) throws SQLException {
    Instant deadline = null;
    while (true) {
      try {
        if (connection == null) {
          connection = Drivers.connect(url);
        }
        return attempt.run();
      } catch (SQLException e) {
        if (!isLost(e)) {
          throw e;
        }
        close();
        if (deadline == null) {
          deadline = Instant.now().plus(PATIENCE);
          warn("lost the database " + url + "; trying again for " + PATIENCE.toSeconds() + " s");
        } else if (Instant.now().isAfter(deadline)) {
          throw new DatabaseException(
              "lost the database "
                  + url
                  + ", and it did not come back in "
                  + PATIENCE.toSeconds()
                  + " s: "
                  + Drivers.cause(e));
        }
        pause();
      }
    }
  }

  private boolean isLost(SQLException e) throws SQLException {
    return isServer()
        && (connection == null
            || e instanceof SQLTransientException
            || !connection.isValid(PING_SECONDS));
  }

  private void pause() {
    try {
      Thread.sleep(RETRY_PAUSE_MILLIS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new DatabaseException("interrupted while waiting for the database " + url);
    }
  }
}
