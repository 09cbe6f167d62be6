package bench.duckdb;

import bench.common.Job;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;

/** The workloads that batch SQL can do. DuckDB reads and writes the files itself, on all cores. */
public final class Main {
  private static final String FILTER =
      "SELECT idcaller, duration * 10 + 10, timestamp FROM calls WHERE duration >= 540";

  // Each half of a day is summed once, and then counts in two windows.
  private static final String BILLING =
      """
      WITH halves AS (
        SELECT idcaller, timestamp // %d AS half,
          sum(duration * 10 + 10) AS bill, max(timestamp) AS latest
        FROM calls GROUP BY ALL)
      SELECT idcaller, sum(bill), max(latest)
      FROM halves, (VALUES (0), (1)) AS shifts (shift)
      GROUP BY idcaller, half + shift
      """
          .formatted(Job.HALF_DAY);

  private static final String COUNT =
      """
      WITH numbered AS (
        SELECT idcaller, duration,
          (row_number() OVER (PARTITION BY idcaller ORDER BY timestamp) - 1) // 100 AS hundred
        FROM calls)
      SELECT idcaller, sum(duration), max(duration)
      FROM numbered GROUP BY idcaller, hundred HAVING count(*) = 100
      """;

  // With the minute in the key, a call meets only the places near it, not all of its caller's.
  private static final String JOIN =
      """
      WITH near AS (
        SELECT places.*, timestamp // 60000 + shift AS minute
        FROM places, (VALUES (-1), (0), (1)) AS shifts (shift))
      SELECT calls.idcaller, duration, cell, calls.timestamp
      FROM calls JOIN near ON calls.idcaller = near.idcaller AND calls.timestamp // 60000 = minute
      WHERE abs(calls.timestamp - near.timestamp) < 60000
      """;

  // The range includes its start, so it is a millisecond short of an hour.
  private static final String ROLLING =
      """
      SELECT idcaller, count(*) OVER hour AS made, sum(duration) OVER hour, timestamp FROM calls
      WINDOW hour AS (PARTITION BY idcaller ORDER BY timestamp RANGE 3599999 PRECEDING)
      QUALIFY made >= 15
      """;

  private static final String CALLS =
      "{idcaller: 'VARCHAR', idreceiver: 'VARCHAR', duration: 'INTEGER', timestamp: 'BIGINT'}";

  private static final String PLACES =
      "{idcaller: 'VARCHAR', cell: 'INTEGER', timestamp: 'BIGINT'}";

  private Main() {}

  public static void main(String[] args) {
    Job.run(args, Main::run);
  }

  private static void run(Job job) throws SQLException {
    String query =
        switch (job.workload()) {
          case "filter" -> FILTER;
          case "billing" -> BILLING;
          case "count" -> COUNT;
          case "join" -> JOIN;
          case "rolling" -> ROLLING;
          default -> throw job.unsupported();
        };
    try (Connection database = DriverManager.getConnection("jdbc:duckdb:");
        Statement sql = database.createStatement()) {
      sql.execute("SET autoinstall_known_extensions = false");
      sql.execute("SET preserve_insertion_order = false");
      sql.execute("CREATE VIEW calls AS FROM " + reader(job.calls(), CALLS));
      if (job.places() != null) {
        sql.execute("CREATE VIEW places AS FROM " + reader(job.places(), PLACES));
      }
      sql.execute("COPY (%s) TO %s (HEADER false)".formatted(query, literal(job.out())));
    }
  }

  private static String reader(Path file, String columns) {
    String call =
        file.toString().endsWith(".jsonl")
            ? "read_json(%s, columns = %s, format = 'newline_delimited')"
            : "read_csv(%s, columns = %s, header = false, auto_detect = false)";
    return call.formatted(literal(file), columns);
  }

  private static String literal(Path file) {
    return "'" + file.toString().replace("'", "''") + "'";
  }
}
