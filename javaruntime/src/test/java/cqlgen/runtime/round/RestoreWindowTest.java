package cqlgen.runtime.round;

import cqlgen.runtime.operator.Expression;
import cqlgen.runtime.operator.window.Inflow;
import cqlgen.runtime.operator.window.Keep;
import cqlgen.runtime.operator.window.Keep.Kind;
import cqlgen.runtime.operator.window.Previous;
import cqlgen.runtime.operator.window.Schedule;
import cqlgen.runtime.operator.window.Selection;
import cqlgen.runtime.operator.window.Selection.Entries;
import cqlgen.runtime.operator.window.Selection.Moment;
import cqlgen.runtime.operator.window.Selection.Yield;
import cqlgen.runtime.operator.window.Sort;
import cqlgen.runtime.operator.window.Window;
import cqlgen.runtime.operator.window.WindowJoin;
import cqlgen.runtime.round.Rehearsal.Event;
import cqlgen.runtime.round.Rehearsal.Subject;
import cqlgen.runtime.round.Totals.Argument;
import cqlgen.runtime.round.Totals.Rolling;
import cqlgen.runtime.state.Key;
import cqlgen.runtime.value.Extreme.Leaving;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Windows and their joins go on from a checkpoint unchanged, however their tasks are split. */
class RestoreWindowTest {
  private static final Window.Blank<Event> BLANK = () -> new Event(null, null, 0L);

  private static Keep<Event> keep(Kind kind) {
    Keep<Event> keep =
        new Keep<>(kind, kind == Kind.SLIDING_TIME || kind == Kind.TIME_BATCH ? 11 : 3);
    return switch (kind) {
      case SLIDING_ATTRIBUTE, ATTRIBUTE_BATCH -> keep.at(Event::value);
      case SAME_DAY -> keep.at(e -> e.value() * 20_000_000);
      case CRON_BATCH ->
          keep.on(
              new Schedule(
                  -1L >>> 4, -1L >>> 4, (1 << 24) - 1, -2L, 0, false, -1, -1, 0, List.of()));
      case SORTED_ROWS -> keep.orderedBy(e -> Sort.descending(e.value() / 2)).draining();
      case SORTED_TIME -> keep.at(e -> Task.eventTime() + e.value() - 4);
      case FIRST_UNIQUE, LAST_UNIQUE, FREQUENT -> keep.keyedBy(Event::value);
      case LOSSY_FREQUENT -> keep.keyedBy(e -> e.value() % 4).withShare(0.2);
      default -> keep;
    };
  }

  /** Its argument reads the time, so that it could not be computed again. */
  private static Selection<Event, Previous<Event>, Object, Rolling, String> rolling(
      Entries entries, Yield rows, Leaving leaving, Expression<Event, Object> key) {
    return new Selection<Event, Previous<Event>, Object, Rolling, String>(
            entries, rows, Moment.AFTER_DELIVERY)
        .where((e, previous) -> e.value() != 7)
        .groupedBy((e, previous) -> key.of(e))
        .aggregating(
            () -> new Rolling(leaving),
            (e, previous) -> new Argument(e.value() + Math.floorMod(Task.eventTime(), 5)))
        .restoring(state -> new Argument(state.value()))
        .yielding(
            (e, previous, group, total) ->
                e + " " + total + " " + (previous == null ? "" : previous.back(2)));
  }

  private static void check(
      Keep<Event> keep,
      Window.Lookback<Event> lookback,
      Selection<Event, Previous<Event>, Object, Rolling, String> selection,
      boolean byGroup) {
    Inflow<Event> inflow = new Inflow<>(Event.SCHEMA, Event::key);
    Rehearsal.check(
        new Subject<String>(
            "window",
            1,
            Event::key,
            out -> new Window<>(inflow, keep, lookback, selection, byGroup, out)));
  }

  @ParameterizedTest
  @EnumSource
  void windowSplitByInstance(Kind kind) {
    check(
        keep(kind).within(Event::key).partitionedBy(e -> e.group() % 2),
        Window.Lookback.none(),
        rolling(Entries.ALL, Yield.EACH_ENTRY, Leaving.IN_ANY_ORDER, Event::group),
        false);
  }

  @ParameterizedTest
  @EnumSource(names = {"UNBOUNDED", "SLIDING_ROWS", "SLIDING_TIME", "ROWS_BATCH", "TIME_BATCH"})
  void windowSplitByPartitionThatLooksBack(Kind kind) {
    check(
        keep(kind).partitionedBy(Event::key),
        new Window.Lookback<>(List.of(2L), BLANK),
        rolling(Entries.ALL, Yield.EACH_ENTRY, Leaving.IN_ORDER, e -> Key.of(e.group(), e.key())),
        false);
  }

  @ParameterizedTest
  @EnumSource(names = {"UNBOUNDED", "SLIDING_TIME", "TIME_BATCH", "CRON_BATCH"})
  void windowSplitByGroup(Kind kind) {
    check(
        keep(kind).alignedTo(2),
        Window.Lookback.none(),
        rolling(Entries.ALL, Yield.EACH_GROUP, Leaving.IN_ORDER, Event::key),
        true);
  }

  @Test
  void eagerBatchThatRestarts() {
    check(
        keep(Kind.TIME_BATCH).within(Event::key).eager().restarting(),
        Window.Lookback.none(),
        rolling(Entries.ALL, Yield.LAST_OF_GROUP, Leaving.IN_ORDER, Event::group),
        false);
  }

  private static Selection<Event, Event, Object, Rolling, String> pairing(Entries entries) {
    return new Selection<Event, Event, Object, Rolling, String>(
            entries, Yield.EACH_ENTRY, Moment.AT_ENTRY)
        .yielding((l, r, group, total) -> l + " " + r + " " + total);
  }

  private static void check(
      WindowJoin.Side<Event> left,
      WindowJoin.Side<Event> right,
      Selection<Event, Event, Object, Rolling, String> selection) {
    Inflow<Event> inflow = new Inflow<>(Event.SCHEMA, Event::key);
    WindowJoin.Pairs<Event, Event> pairs =
        new WindowJoin.Pairs<>(left.preserved(), right.paddedWith(BLANK));
    Rehearsal.check(
        new Subject<String>(
            "join", 2, Event::key, out -> new WindowJoin<>(inflow, inflow, pairs, selection, out)));
  }

  @ParameterizedTest
  @EnumSource
  void joinSplitByInstanceThatAggregates(Kind kind) {
    check(
        new WindowJoin.Side<>(keep(kind).within(Event::key), e -> e.group() % 2),
        new WindowJoin.Side<>(keep(Kind.SLIDING_ROWS).within(Event::key), e -> e.group() % 2),
        pairing(Entries.ALL)
            .aggregating(
                () -> new Rolling(Leaving.IN_ANY_ORDER),
                (l, r) -> new Argument(l.value() + r.value())));
  }

  @ParameterizedTest
  @EnumSource(names = {"UNBOUNDED", "SLIDING_ROWS", "ROWS_BATCH", "FIRST_UNIQUE", "LOSSY_FREQUENT"})
  void joinSplitByKey(Kind kind) {
    check(
        new WindowJoin.Side<>(
            keep(kind).partitionedBy(e -> Key.of(e.group(), e.key())), Event::key),
        new WindowJoin.Side<>(keep(Kind.SLIDING_TIME), Event::key),
        pairing(Entries.ENTERING));
  }
}
