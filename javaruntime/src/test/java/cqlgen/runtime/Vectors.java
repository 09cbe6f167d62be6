package cqlgen.runtime;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** Reads the tables in testdata/vectors, which the Go runtime's tests read too. */
public final class Vectors {
  /** Where they are, from the module's folder. */
  public static final Path FOLDER = Path.of("../testdata/vectors");

  private Vectors() {}

  /** The fields between the bars of each line that is not a comment. */
  public static List<List<String>> table(String name) throws IOException {
    return Files.readAllLines(FOLDER.resolve(name)).stream()
        .filter(line -> !line.startsWith("#"))
        .map(line -> Arrays.stream(line.split("\\|")).map(String::strip).toList())
        .toList();
  }
}
