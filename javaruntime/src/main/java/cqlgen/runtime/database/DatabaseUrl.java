package cqlgen.runtime.database;

import java.io.Serializable;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where a database is: sqlite:PATH or postgres://USER:PASSWORD@HOST:PORT/DATABASE?PARAMETERS. */
public final class DatabaseUrl implements Serializable {
  private static final long serialVersionUID = 1;

  private static final Pattern POSTGRES =
      Pattern.compile(
          "(?<scheme>postgres(?:ql)?://)(?:(?<user>[^:/?#]*)(?::(?<password>[^/?#]*))?@)?"
              + "(?<address>(?<host>\\[[^\\]@]*\\]|[^:/?#@]*)(?::(?<port>[0-9]*))?(?:/(?<dbname>[^?#@]*))?)"
              + "(?:\\?(?<query>[^#@]*))?");

  /** The variables that stand in for what a URL leaves out, as they do for psql. */
  private static final Map<String, String> VARIABLES =
      Map.of(
          "host",
          "PGHOST",
          "port",
          "PGPORT",
          "dbname",
          "PGDATABASE",
          "user",
          "PGUSER",
          "password",
          "PGPASSWORD",
          "sslmode",
          "PGSSLMODE",
          "sslrootcert",
          "PGSSLROOTCERT",
          "sslcert",
          "PGSSLCERT",
          "sslkey",
          "PGSSLKEY");

  private final String displayName;

  /** The absolute path for SQLite, and null for PostgreSQL. */
  private final String file;

  private final HashMap<String, String> parameters;

  private DatabaseUrl(String displayName, String file, Map<String, String> parameters) {
    this.displayName = displayName;
    this.file = file;
    this.parameters = new HashMap<>(parameters);
  }

  /**
   * Checks the form of a URL, and reaches no database. Its errors never repeat the URL: in one that
   * cannot be parsed, any part may be the password.
   */
  public static DatabaseUrl parse(String text) {
    String path = text.replaceFirst("^sqlite:(//)?", "");
    if (!path.equals(text) && !path.isEmpty()) {
      return new DatabaseUrl(text, Path.of(path).toAbsolutePath().toString(), Map.of());
    }
    if (!text.startsWith("postgres://") && !text.startsWith("postgresql://")) {
      throw new DatabaseException(
          "the database URL must be sqlite:PATH or postgres://USER:PASSWORD@HOST:PORT/DATABASE");
    }
    Matcher url = POSTGRES.matcher(text);
    if (!url.matches()) {
      throw invalid();
    }
    String user = url.group("user") == null ? "" : url.group("user") + "@";
    return new DatabaseUrl(
        url.group("scheme") + user + url.group("address"), null, parametersOf(url));
  }

  private static Map<String, String> parametersOf(Matcher url) {
    Map<String, String> parameters = new HashMap<>();
    VARIABLES.forEach((name, variable) -> parameters.put(name, System.getenv(variable)));
    for (String name : new String[] {"user", "password", "host", "port", "dbname"}) {
      if (url.group(name) != null && !url.group(name).isEmpty()) {
        parameters.put(name, decode(url.group(name)));
      }
    }
    for (String pair : Optional.ofNullable(url.group("query")).orElse("").split("&")) {
      String[] sides = pair.split("=", 2);
      parameters.put(decode(sides[0]), sides.length == 2 ? decode(sides[1]) : null);
    }
    parameters.values().removeIf(value -> value == null || value.isEmpty());
    return parameters;
  }

  private static String decode(String part) {
    try {
      return URLDecoder.decode(part.replace("+", "%2B"), StandardCharsets.UTF_8);
    } catch (IllegalArgumentException e) {
      throw invalid();
    }
  }

  private static DatabaseException invalid() {
    return new DatabaseException(
        "the database URL is not valid; write characters such as @, /, ? and # in a password as"
            + " %40, %2F, %3F and %23");
  }

  /** The file of an SQLite database. */
  public Optional<Path> sqliteFile() {
    return Optional.ofNullable(file).map(Path::of);
  }

  boolean isServer() {
    return file == null;
  }

  /** The settings of a PostgreSQL connection, by libpq's names. */
  Map<String, String> parameters() {
    return Map.copyOf(parameters);
  }

  /** The URL without its password or parameters. */
  @Override
  public String toString() {
    return displayName;
  }
}
