package cqlgen.runtime.run;

import cqlgen.runtime.kafka.KafkaFailure;
import cqlgen.runtime.kafka.Topic;
import java.io.Serializable;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;

/**
 * Where a stream is read or written: a file, a standard stream or a topic.
 *
 * @param given as the user wrote it
 * @param file absolute, since workers have folders of their own; null unless it is a file
 * @param topic null unless it is one
 */
public record Place(String given, String file, Topic topic) implements Serializable {
  static final Place STANDARD = new Place("-", null, null);

  static Place of(String where, Flags flags) {
    try {
      if (Topic.isUrl(where)) {
        return new Place(
            where,
            null,
            Topic.of(
                where,
                flags.text(Flag.KAFKA_CONFIG),
                flags.text(Flag.GROUP),
                flags.text(Flag.START)));
      }
      return STANDARD.given.equals(where)
          ? STANDARD
          : new Place(where, Path.of(where).toAbsolutePath().toString(), null);
    } catch (KafkaFailure wrong) {
      throw RunFailure.usage("%s", wrong.getMessage());
    } catch (InvalidPathException wrong) {
      throw RunFailure.usage(
          "Java cannot use the path %s; if it is not ASCII, set LANG to a UTF-8 locale", where);
    }
  }

  boolean isStandard() {
    return file == null && topic == null;
  }

  /** The file, or the device that stands for the standard stream. */
  Path path(StandardStream standard) {
    return isStandard() ? standard.path() : Path.of(file);
  }

  String name(StandardStream standard) {
    if (!isStandard()) {
      return given;
    }
    return standard == StandardStream.INPUT ? "standard input" : "standard output";
  }
}
