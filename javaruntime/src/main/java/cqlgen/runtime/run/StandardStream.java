package cqlgen.runtime.run;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** What the process's standard streams are connected to, as far as Java can tell. */
enum StandardStream {
  INPUT("/dev/stdin"),
  OUTPUT("/dev/stdout"),
  ERROR("/dev/stderr");

  private static final int TYPE_BITS = 0xF000;
  private static final int CHARACTER_DEVICE = 0x2000;

  private final String device;

  StandardStream(String device) {
    this.device = device;
  }

  Path path() {
    return Path.of(device);
  }

  /** Whether it is a terminal, or another device such as /dev/null. */
  boolean isTerminal() {
    try {
      return ((Integer) Files.getAttribute(path(), "unix:mode") & TYPE_BITS) == CHARACTER_DEVICE;
    } catch (IOException | UnsupportedOperationException notUnix) {
      return System.console() != null;
    }
  }
}
