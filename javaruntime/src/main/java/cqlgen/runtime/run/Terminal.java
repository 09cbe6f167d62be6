package cqlgen.runtime.run;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;

/** Standard error, in UTF-8 whatever the locale. */
public final class Terminal implements Console {
  private static final String ERASE_LINE = "\r\033[K";

  private final PrintStream err =
      new PrintStream(new FileOutputStream(FileDescriptor.err), true, StandardCharsets.UTF_8);
  private final boolean isWatched =
      StandardStream.ERROR.isTerminal() && !"dumb".equals(System.getenv("TERM"));
  private boolean showsProgress;

  @Override
  public synchronized void say(String line) {
    err.print((showsProgress ? ERASE_LINE : "") + line + "\n");
    showsProgress = false;
  }

  @Override
  public synchronized void progress(String line) {
    if (isWatched) {
      err.print(ERASE_LINE + line);
      showsProgress = true;
    }
  }
}
