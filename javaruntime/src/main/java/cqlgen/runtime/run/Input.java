package cqlgen.runtime.run;

import cqlgen.runtime.format.Schema;
import java.util.List;

/** What a program says about one of its input streams. */
public final class Input<T> {
  private final String name;
  private final Schema<T> schema;

  String timeAttribute;
  boolean inSeconds;
  long lateness;
  boolean needsTime;
  boolean rejectsLate;
  List<String> unused = List.of();

  List<String> paths = List.of();
  Declared declared = Declared.anywhere();

  private Input(String name, Schema<T> schema) {
    this.name = name;
    this.schema = schema;
  }

  public static <T> Input<T> of(String name, Schema<T> schema) {
    return new Input<>(name, schema);
  }

  public String name() {
    return name;
  }

  public Schema<T> schema() {
    return schema;
  }

  /** Takes each event's time from an integer attribute that counts seconds. */
  public Input<T> timeInSeconds(String attribute) {
    inSeconds = true;
    return timeInMilliseconds(attribute);
  }

  /** Takes each event's time from a TIMESTAMP, or an integer attribute that counts milliseconds. */
  public Input<T> timeInMilliseconds(String attribute) {
    timeAttribute = attribute;
    return this;
  }

  /** Lets events be so many milliseconds out of order. */
  public Input<T> withLateness(long millis) {
    lateness = millis;
    return this;
  }

  /** Says that an operator downstream depends on stream time. */
  public Input<T> needingTime() {
    needsTime = true;
    return this;
  }

  /** Says that late events would reach such an operator, and so are rejects. */
  public Input<T> rejectingLate() {
    rejectsLate = true;
    return this;
  }

  /** Names the attributes that no output depends on. They are checked, but not kept. */
  public Input<T> notUsing(String... attributes) {
    unused = List.of(attributes);
    return this;
  }

  /** Gives each attribute its PATH, or "" if it has none. */
  public Input<T> withPaths(String... inOrder) {
    paths = List.of(inOrder);
    return this;
  }

  /** Gives the script's SOURCE and SERDE. */
  public Input<T> from(Declared source) {
    declared = source;
    return this;
  }
}
