package cqlgen.runtime.recovery;

import cqlgen.runtime.run.RunFailure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Locale;

/** Adds a line of JSON for each checkpoint to the file that CQLGEN_CHECKPOINT_LOG names. */
final class CheckpointLog {
  /** Empty if there is none. */
  static final String FILE = System.getenv().getOrDefault("CQLGEN_CHECKPOINT_LOG", "");

  private static final String LINE =
      "{\"checkpoint\":%d,\"bytes\":%d,\"whole\":%b,\"pause_ms\":%.1f,\"gap_ms\":%.1f,\"took_ms\":%.1f}%n";
  private static final double NANOS_IN_MILLI = 1e6;

  private CheckpointLog() {}

  /** Takes what the tasks have spent, and what the checkpoint's own file has. */
  static void add(long number, Receipt tasks, long ownBytes, long ownMillis) {
    if (FILE.isEmpty()) {
      return;
    }
    String line =
        String.format(
            Locale.ROOT,
            LINE,
            number,
            tasks.bytes() + ownBytes,
            tasks.isWhole(),
            tasks.pause() / NANOS_IN_MILLI,
            tasks.gap() / NANOS_IN_MILLI,
            tasks.took() / NANOS_IN_MILLI + ownMillis);
    try {
      Files.writeString(Path.of(FILE), line, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    } catch (IOException unwritable) {
      throw RunFailure.cannotWrite(FILE, unwritable);
    }
  }
}
