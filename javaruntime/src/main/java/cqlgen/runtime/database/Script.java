package cqlgen.runtime.database;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;

/** A file of statements, with which cqlgen test fills the database of a case. */
public final class Script {
  private Script() {}

  /** Runs them on a connection of their own, in no transaction but their own. */
  public static void run(Path file, DatabaseUrl url) throws IOException {
    String script = new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
    try (Connection connection = Drivers.connect(url);
        var statement = connection.createStatement()) {
      statement.executeUpdate(script);
    } catch (SQLException e) {
      throw new DatabaseException(file.getFileName() + ": " + Drivers.cause(e));
    }
  }
}
