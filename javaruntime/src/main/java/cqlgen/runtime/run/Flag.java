package cqlgen.runtime.run;

import java.util.Locale;

/**
 * The run flags. A test writes this file from goruntime/flags/table.go, so change them there. The
 * fields are those of its type Flag.
 */
enum Flag {
  INPUT(
      "NAME=WHERE",
      "read a stream from a file, a folder, a glob in quotes, {places}; a lone input defaults to a piped standard input",
      "",
      "",
      "NAME=WHERE, where WHERE is a file, {places}",
      null),
  ENCODING(
      "[INPUT=]NAME",
      "the encoding of text that has no byte-order mark, such as windows-1252, for all inputs or one",
      "UTF-8",
      "",
      "NAME or INPUT=NAME, where NAME is {encodings}",
      null),
  OUTPUT(
      "NAME=WHERE",
      "write any named stream there, or into folder://PATH?partitioned-by=COLUMNS; outputs default to standard output",
      "",
      "",
      "NAME=WHERE, where WHERE is a file, {places}",
      null),
  OUTPUT_DIR("DIR", "write each other output to DIR/NAME.csv", "", "", "", null),
  FORMAT(
      "FORMAT",
      "the format of outputs whose name does not say: {formats}",
      "",
      "",
      "{formats}",
      null),
  EMIT(
      "[NAME=]final|changes",
      "what a file or standard output gets of a result that updates: its table at the end, or each change, as by default if an input is live",
      "",
      "(?s)(.+=)?(final|changes)",
      "final or changes, after NAME= if it is for one stream",
      null),
  DB("URL", "the database, sqlite:PATH or postgres://...; also from CQLGEN_DB", "", "", "", null),
  DB_SCRIPT("FILE", "", "", "", "", DB),
  REJECTS(
      "WHERE",
      "write malformed, late and overflowing records there, as JSON lines",
      "",
      "",
      "",
      null),
  TIME(
      "NAME=FIELD[:UNIT]",
      "the field that holds an input's time, or arrival; a number counts seconds, or millis, micros or nanos",
      "",
      "",
      "NAME=FIELD, NAME=arrival, or NAME=FIELD:UNIT with seconds, millis, micros or nanos",
      null),
  LATENESS(
      "DURATION",
      "how far events may be out of order, such as 90s; without it a file is sorted",
      "",
      "0|\\d+(\\.\\d+)?(ms|s|m|h)",
      "a number and ms, s, m or h, such as 90s",
      null),
  IDLE(
      "DURATION|off",
      "go on without a live input that is silent this long, though its events may then be late",
      "",
      "off|0|\\d+(\\.\\d+)?(ms|s|m|h)",
      "off, or a number and ms, s, m or h, such as 90s",
      null),
  MAX_AHEAD(
      "DURATION",
      "how far a live event may be ahead of the wall clock",
      "1h",
      "0|\\d+(\\.\\d+)?(ms|s|m|h)",
      "a number and ms, s, m or h, such as 90s",
      null),
  KAFKA_CONFIG("FILE", "Kafka client properties", "", "", "", null),
  GROUP("NAME", "the Kafka group whose offsets are kept", "", "", "", null),
  START(
      "earliest|latest|TIME", "where a topic begins if the group has no offsets", "", "", "", null),
  PARALLELISM(
      "N",
      "the cores that Go uses, which is all unless given, or Storm's tasks for each operator that can be split",
      "1",
      "0*[1-9]\\d{0,8}",
      "a whole number from 1",
      null),
  WORKERS("N", "Storm's workers", "1", "0*[1-9]\\d{0,8}", "a whole number from 1", null),
  CONF(
      "KEY=VALUE",
      "a setting of Storm's, whose value is JSON or a text; also -c",
      "",
      "(?s)[^=\\s]+=.*",
      "KEY=VALUE, such as -c topology.worker.childopts=-Xmx2g",
      null),
  STATE_DIR("DIR", "keep checkpoints there, and go on from the last one", "", "", "", null),
  CHECKPOINT_EVERY(
      "DURATION",
      "how often to take a checkpoint",
      "10s",
      "0|\\d+(\\.\\d+)?(ms|s|m|h)",
      "a number and ms, s, m or h, such as 90s, and more than 0",
      STATE_DIR),
  RESET_STATE(
      "STREAM",
      "start a stream's saved state empty, or read an input from its start",
      "",
      "",
      "",
      STATE_DIR),
  REHEARSE_RECOVERY("", "", "", "", "", STATE_DIR),
  NAME(
      "NAME",
      "the topology's name on a cluster, if not that of SUBMIT APPLICATION or of the file",
      "",
      "",
      "",
      null),
  REPLACE("", "on a cluster, first remove a topology of that name", "", "", "", null),
  QUIET("", "print no summary", "", "", "", null),
  HELP("", "print this", "", "", "", null);

  final String value;
  final String help;
  final String usual;
  final String pattern;
  final String want;
  final Flag needs;

  Flag(String value, String help, String usual, String pattern, String want, Flag needs) {
    this.value = value;
    this.help = help;
    this.usual = usual;
    this.pattern = pattern;
    this.want = want;
    this.needs = needs;
  }

  @Override
  public String toString() {
    return "--" + name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
