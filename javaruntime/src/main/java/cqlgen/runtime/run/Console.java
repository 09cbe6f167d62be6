package cqlgen.runtime.run;

/** Where a run's messages go. Any thread may use it. */
public interface Console {
  void say(String line);

  /** Shows a line that the next message replaces, if someone is watching. */
  default void progress(String line) {}

  default void notice(String text) {
    say("notice: " + text);
  }

  default void warn(String text) {
    say("warning: " + text);
  }
}
