package cqlgen.runtime.run;

/** Keeps a run's messages. */
public final class Transcript implements Console {
  private final StringBuilder lines = new StringBuilder();

  @Override
  public synchronized void say(String line) {
    lines.append(line).append('\n');
  }

  public synchronized String text() {
    return lines.toString();
  }
}
