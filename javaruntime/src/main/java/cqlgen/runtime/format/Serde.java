package cqlgen.runtime.format;

import java.io.Serializable;
import java.time.ZoneId;
import java.time.ZoneOffset;

/**
 * StreamCQL's form of a record: values between separators, with no header and no quoting.
 *
 * @param pairs whether each value is name=value. They may then be read in any order
 * @param zone that of a TIMESTAMP that is written, or read without an offset
 */
public record Serde(String separator, boolean pairs, ZoneId zone) implements Serializable {
  /** SimpleSerDe. */
  public static Serde simple(String separator) {
    return new Serde(separator, false, ZoneOffset.UTC);
  }

  /** KeyValueSerDe. */
  public static Serde keyValue(String separator) {
    return new Serde(separator, true, ZoneOffset.UTC);
  }

  /** Takes an IANA name, or an offset such as +08:00. */
  public Serde inZone(String name) {
    return new Serde(separator, pairs, ZoneId.of(name));
  }
}
