package cqlgen.runtime.value;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.temporal.ChronoField;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalField;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * DATE, TIME and the parts of a TIMESTAMP. A DATE is the TIMESTAMP of its midnight in UTC, and a
 * TIME counts milliseconds since midnight. NULL in gives NULL out, and so does unreadable text.
 */
public final class Dates {
  private static final long DAY = 86_400_000;
  private static final long FIRST_DAY = Long.MIN_VALUE / DAY * DAY;
  private static final Map<String, ZoneId> ZONES = new ConcurrentHashMap<>();

  private Dates() {}

  /** A zone that the compiler has checked: UTC, an offset such as +08:00, or an IANA name. */
  public static ZoneId zone(String name) {
    ZoneId zone = ZONES.get(name);
    return zone != null ? zone : ZONES.computeIfAbsent(name, id -> ZoneId.of(id).normalized());
  }

  public static Integer year(Long millis, String zone) {
    return part(millis, zone, ChronoField.YEAR);
  }

  public static Integer month(Long millis, String zone) {
    return part(millis, zone, ChronoField.MONTH_OF_YEAR);
  }

  public static Integer day(Long millis, String zone) {
    return part(millis, zone, ChronoField.DAY_OF_MONTH);
  }

  public static Integer hour(Long millis, String zone) {
    return part(millis, zone, ChronoField.HOUR_OF_DAY);
  }

  public static Integer minute(Long millis, String zone) {
    return part(millis, zone, ChronoField.MINUTE_OF_HOUR);
  }

  public static Integer second(Long millis, String zone) {
    return part(millis, zone, ChronoField.SECOND_OF_MINUTE);
  }

  /** Is 1 on Monday. */
  public static Integer dayOfWeek(Long millis, String zone) {
    return part(millis, zone, ChronoField.DAY_OF_WEEK);
  }

  /** The week of ISO 8601. */
  public static Integer weekOfYear(Long millis, String zone) {
    return part(millis, zone, IsoFields.WEEK_OF_WEEK_BASED_YEAR);
  }

  private static Integer part(Long millis, String zone, TemporalField field) {
    return millis == null
        ? null
        : LocalDateTime.ofInstant(Instant.ofEpochMilli(millis), zone(zone)).get(field);
  }

  /** The machine's time, in milliseconds since 1970. */
  public static Long wallClock() {
    return System.currentTimeMillis();
  }

  /** Casts milliseconds since 1970 to their day in UTC. */
  public static Long toDate(Number millis) {
    if (millis != null && millis.longValue() < FIRST_DAY) {
      throw Overflow.of("CAST", "DATE");
    }
    return millis == null ? null : millis.longValue() - toTime(millis);
  }

  /** Casts the text of a date or a timestamp. */
  public static Long toDate(String s) {
    Long millis = Cast.toTimestamp(s);
    return millis == null || millis < FIRST_DAY ? null : toDate(millis);
  }

  /** Casts milliseconds since 1970 to their time of day in UTC. */
  public static Long toTime(Number millis) {
    return millis == null ? null : Math.floorMod(millis.longValue(), DAY);
  }

  /** Casts the text of a time or a timestamp. */
  public static Long toTime(String s) {
    Long time = Cast.read(s, Dates::parseTime, null);
    return time != null ? time : toTime(Cast.toTimestamp(s));
  }

  /** Writes a DATE as 2026-01-26. */
  public static String dateToText(Long millis) {
    String full = Cast.timestampToText(millis);
    return full == null ? null : full.substring(0, full.indexOf('T'));
  }

  /** Writes a TIME as 15:57:02, with three decimals if needed. */
  public static String timeToText(Long millis) {
    String full = Cast.timestampToText(millis);
    return full == null ? null : full.substring(full.indexOf('T') + 1, full.length() - 1);
  }

  /** Reads an ISO 8601 date. A time may follow only if it is midnight in UTC. */
  public static long parseDate(byte[] text, int from, int to) {
    long millis = Moment.parse(text, from, to, Unreadable.NOT_DATE);
    if (millis % DAY != 0) {
      throw Unreadable.NOT_DATE;
    }
    return millis;
  }

  /** Reads hours and minutes, and optionally seconds and their fraction. */
  public static long parseTime(byte[] text, int from, int to) {
    return Moment.parseTime(text, from, to);
  }
}
