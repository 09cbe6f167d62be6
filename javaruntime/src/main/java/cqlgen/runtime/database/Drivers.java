package cqlgen.runtime.database;

import java.net.SocketException;
import java.net.URLEncoder;
import java.net.UnknownHostException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.regex.Pattern;
import org.postgresql.Driver;
import org.postgresql.util.PSQLException;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteOpenMode;

/** What JDBC leaves to each kind of database. */
final class Drivers {
  /** The JDBC driver's names for libpq's parameters, where they differ. */
  private static final Map<String, String> PROPERTY_NAMES =
      Map.of(
          "application_name",
          "ApplicationName",
          "connect_timeout",
          "connectTimeout",
          "search_path",
          "currentSchema",
          "channel_binding",
          "channelBinding");

  /** What the driver puts around SQLite's own message. */
  private static final Pattern SQLITE_WRAPPING =
      Pattern.compile("(?s)^\\[SQLITE_\\w+\\] [^(]*\\((.*)\\)$");

  private Drivers() {}

  static Connection connect(DatabaseUrl url) throws SQLException {
    Connection connection =
        url.isServer() ? postgres(url.parameters()) : sqlite(url.sqliteFile().orElseThrow());
    try (var first = connection.createStatement()) {
      // SQLite does not look into its file until it must.
      first.execute(url.isServer() ? "SET TIME ZONE 'UTC'" : "SELECT count(*) FROM sqlite_master");
    } catch (SQLException e) {
      connection.close();
      throw e;
    }
    return connection;
  }

  private static Connection sqlite(Path file) throws SQLException {
    if (Files.notExists(file)) {
      throw new SQLException("there is no such file");
    }
    SQLiteConfig config = new SQLiteConfig();
    config.resetOpenMode(SQLiteOpenMode.CREATE);
    config.setBusyTimeout((int) Database.PATIENCE.toMillis());
    config.setGetGeneratedKeys(false);
    return config.createConnection("jdbc:sqlite:" + file.toUri());
  }

  private static Connection postgres(Map<String, String> parameters) throws SQLException {
    Properties properties = new Properties();
    properties.setProperty("ApplicationName", "cqlgen");
    properties.setProperty("connectTimeout", "5");
    properties.setProperty("tcpKeepAlive", "true");
    // The text of a value is then always the server's own.
    properties.setProperty("binaryTransfer", "false");
    parameters.forEach(
        (name, value) -> properties.setProperty(PROPERTY_NAMES.getOrDefault(name, name), value));
    properties.putIfAbsent("loginTimeout", properties.getProperty("connectTimeout"));
    properties.keySet().removeAll(Set.of("host", "port", "dbname"));
    String host = parameters.getOrDefault("host", "localhost");
    if (host.startsWith("/")) {
      throw new SQLException("the Storm target cannot use a Unix socket; give a host name");
    }
    String address = host + ":" + parameters.getOrDefault("port", "5432");
    String name = URLEncoder.encode(parameters.getOrDefault("dbname", ""), StandardCharsets.UTF_8);
    return new Driver().connect("jdbc:postgresql://" + address + "/" + name, properties);
  }

  /** Words an error of a driver for the user. */
  static String cause(SQLException e) {
    if (e instanceof PSQLException postgres) {
      if (postgres.getServerErrorMessage() != null) {
        return postgres.getServerErrorMessage().getMessage();
      }
      if (e.getCause() instanceof SocketException network) {
        return network.getMessage();
      }
      if (e.getCause() instanceof UnknownHostException host) {
        return "no such host: " + host.getMessage();
      }
    }
    return SQLITE_WRAPPING.matcher(String.valueOf(e.getMessage())).replaceFirst("$1");
  }
}
