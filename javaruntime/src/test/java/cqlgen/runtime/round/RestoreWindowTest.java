package cqlgen.runtime.round;

import cqlgen.runtime.migrate.FormatOne;
import cqlgen.runtime.operator.Expression;
import cqlgen.runtime.operator.Factory;
import cqlgen.runtime.operator.Pair;
import cqlgen.runtime.operator.Pairing;
import cqlgen.runtime.operator.join.Join;
import cqlgen.runtime.operator.join.WindowJoin;
import cqlgen.runtime.operator.window.Batched;
import cqlgen.runtime.operator.window.Inflow;
import cqlgen.runtime.operator.window.Keyed;
import cqlgen.runtime.operator.window.Lookback;
import cqlgen.runtime.operator.window.Recent;
import cqlgen.runtime.operator.window.Retention;
import cqlgen.runtime.operator.window.Rolling;
import cqlgen.runtime.operator.window.Schedule;
import cqlgen.runtime.operator.window.Selection;
import cqlgen.runtime.operator.window.Sliding;
import cqlgen.runtime.operator.window.Sort;
import cqlgen.runtime.operator.window.Sorted;
import cqlgen.runtime.operator.window.Window;
import cqlgen.runtime.round.Rehearsal.Event;
import cqlgen.runtime.round.Rehearsal.Subject;
import cqlgen.runtime.round.Totals.Argument;
import cqlgen.runtime.round.Totals.Removable;
import cqlgen.runtime.state.Key;
import cqlgen.runtime.value.Extreme.Leaving;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Windows and their joins go on from a checkpoint unchanged, however their tasks are split. */
class RestoreWindowTest {
  private static final Factory<Event> BLANK = () -> new Event(null, 0, 0);
  private static final Inflow<Event> BY_KEY = new Inflow<>(Event.SCHEMA, Event::key);
  private static final Inflow<Event> UNSPLIT = new Inflow<>(Event.SCHEMA, e -> Key.none());

  enum Kind {
    UNBOUNDED(Sliding::unbounded),
    NO_ROWS(() -> Sliding.rows(0)),
    SLIDING_ROWS(() -> Sliding.rows(3)),
    SLIDING_TIME(() -> Sliding.time(11)),
    SLIDING_ATTRIBUTE(() -> Sliding.attribute(3, Event::value)),
    SAME_DAY(() -> Sliding.sameDay(0, e -> e.value() * 20_000_000)),
    ROWS_BATCH(() -> Batched.rows(3)),
    TIME_BATCH(() -> Batched.time(11)),
    ALIGNED_BATCH(() -> Batched.<Event>time(11).alignedTo(2)),
    EAGER_BATCH(() -> Batched.<Event>time(11).eager().restarting()),
    CRON_BATCH(
        () ->
            Batched.cron(
                new Schedule(
                    -1L >>> 4, -1L >>> 4, (1 << 24) - 1, -2L, 0, false, -1, -1, 0, List.of()))),
    ATTRIBUTE_BATCH(() -> Batched.attribute(3, Event::value)),
    SORTED_ROWS(() -> Sorted.<Event>rows(3, e -> Sort.descending(e.value() / 2)).draining()),
    SORTED_TIME(() -> Sorted.time(3, e -> Task.eventTime() + e.value() - 4)),
    FIRST_UNIQUE(() -> Keyed.first(Event::value)),
    LAST_UNIQUE(() -> Keyed.last(Event::value)),
    FREQUENT(() -> Keyed.frequent(3, Event::value)),
    LOSSY_FREQUENT(() -> Keyed.lossyFrequent(3, 0.2, e -> e.value() % 4));

    final Supplier<Retention<Event>> retention;

    Kind(Supplier<Retention<Event>> retention) {
      this.retention = retention;
    }
  }

  /** Its argument reads the time, so that it could not be computed again. */
  private static <R> Selection<R, Object, Removable, String> rolling(
      Selection<R, ?, ?, ?> rows,
      Expression<R, Event> event,
      Leaving leaving,
      Expression<Event, Object> key) {
    return rows.where(row -> event.of(row).value() != 7)
        .groupedBy(row -> key.of(event.of(row)))
        .aggregating(
            () -> new Removable(leaving),
            row -> new Argument(event.of(row).value() + Math.floorMod(Task.eventTime(), 5)))
        .restoring(state -> new Argument(state.value()))
        .yielding((row, total) -> event.of(row) + " " + total);
  }

  private static Selection<Event, Object, Removable, String> rolling(
      Leaving leaving, Expression<Event, Object> key) {
    return rolling(Selection.ofRows(), e -> e, leaving, key);
  }

  private static <R> void check(
      Retention<Event> retention,
      Lookback<Event, R> lookback,
      Selection<R, ?, ?, String> selection,
      boolean byGroup) {
    selection.enteringAndLeaving();
    Rehearsal.check(
        new Subject<String>(
            "window",
            1,
            Event::key,
            out -> new Window<>(BY_KEY, retention, lookback, selection, byGroup, out)));
  }

  @ParameterizedTest
  @EnumSource
  void windowSplitByInstance(Kind kind) {
    check(
        kind.retention.get().within(Event::key).partitionedBy(e -> e.group() % 2),
        Lookback.none(),
        rolling(Leaving.IN_ANY_ORDER, Event::group),
        false);
  }

  @ParameterizedTest
  @EnumSource(names = {"UNBOUNDED", "SLIDING_ROWS", "SLIDING_TIME", "ROWS_BATCH", "TIME_BATCH"})
  void windowSplitByPartitionThatLooksBack(Kind kind) {
    check(
        kind.retention.get().partitionedBy(Event::key),
        Lookback.at(List.of(2L), BLANK),
        rolling(
                Selection.<Event>ofRecentRows(),
                Recent::row,
                Leaving.IN_ORDER,
                e -> Key.of(e.group(), e.key()))
            .yielding((e, total) -> e.row() + " " + total + " " + e.back(2)),
        false);
  }

  @ParameterizedTest
  @EnumSource(names = {"SLIDING_ROWS", "SLIDING_TIME", "ROWS_BATCH", "TIME_BATCH"})
  void windowThatLooksBackByKey(Kind kind) {
    check(
        kind.retention.get().partitionedBy(Event::key),
        Lookback.at(List.of(1L), BLANK).byKey(e -> Key.of(e.key(), e.group())),
        Selection.<Event>ofRecentRows().yielding(e -> e.row() + " " + e.back(1)),
        false);
  }

  @ParameterizedTest
  @EnumSource(names = {"UNBOUNDED", "SLIDING_TIME", "SLIDING_ROWS", "ROWS_BATCH"})
  void waitingJoinSplitByKey(Kind kind) {
    Retention<Event> held = kind.retention.get();
    if (!held.usesTime()) {
      held.partitionedBy(Event::key);
    }
    WindowJoin.Pairs<Event, Event> pairs =
        new WindowJoin.Pairs<>(waiting(held), waiting(Sliding.time(11)))
            .on((l, r) -> l.value() % 5 == r.value() % 5);
    Selection<Pair<Event, Event>, ?, ?, String> selection =
        Selection.<Event, Event>ofPairs().yielding(pair -> pair.left() + " " + pair.right());
    Rehearsal.check(
        new Subject<String>(
            "join", 2, Event::key, out -> new WindowJoin<>(BY_KEY, BY_KEY, pairs, selection, out)));
  }

  /** Each comes to hold more rows than its partition's entry takes. */
  static Stream<Supplier<Retention<Event>>> large() {
    Expression<Event, Key> any = e -> Key.of(e.key(), e.group(), e.value());
    return Stream.of(
        () -> Sliding.rows(40),
        () -> Sliding.time(70),
        () -> Batched.rows(20),
        () -> Batched.<Event>time(40).alignedTo(2),
        () -> Sorted.<Event>rows(40, e -> Sort.descending(e.value() / 2)).draining(),
        () -> Keyed.first(any),
        () -> Keyed.last(any),
        () -> Keyed.frequent(35, any),
        () -> Keyed.lossyFrequent(50, 0.01, any));
  }

  @ParameterizedTest
  @MethodSource("large")
  void largeWindowAndItsWaitingJoin(Supplier<Retention<Event>> kind) {
    Retention<Event> held = kind.get();
    Inflow<Event> inflow = held.usesTime() ? BY_KEY : UNSPLIT;
    Function<Event, ?> routing = held.usesTime() ? Event::key : null;
    Selection<Event, Object, Removable, String> groups =
        rolling(Leaving.IN_ANY_ORDER, Event::key).eachGroupByKey().enteringAndLeaving();
    Rehearsal.check(
        new Subject<String>(
            "window",
            1,
            routing,
            out -> new Window<>(inflow, held, Lookback.none(), groups, routing != null, out)));
    WindowJoin.Side<Event> left =
        held instanceof Batched ? new WindowJoin.Side<>(held, Event::key) : waiting(held);
    WindowJoin.Pairs<Event, Event> pairs =
        new WindowJoin.Pairs<>(left.passive(), waiting(Sliding.time(5)))
            .on((l, r) -> l.value() == r.value());
    Selection<Pair<Event, Event>, ?, ?, String> selection =
        Selection.<Event, Event>ofPairs().yielding(pair -> pair.left() + " " + pair.right());
    Rehearsal.check(
        new Subject<String>(
            "join", 2, routing, out -> new WindowJoin<>(inflow, inflow, pairs, selection, out)));
  }

  @Test
  void windowThatLooksFarBack() {
    Selection<Recent<Event>, ?, ?, String> selection =
        Selection.<Event>ofRecentRows().yielding(e -> e.row() + " " + e.back(40));
    Lookback<Event, Recent<Event>> looks = Lookback.at(List.of(40L), BLANK);
    Rehearsal.check(
        new Subject<String>(
            "window",
            1,
            null,
            out -> new Window<>(UNSPLIT, Sliding.unbounded(), looks, selection, false, out)));
  }

  private static WindowJoin.Side<Event> waiting(Retention<Event> retention) {
    return new WindowJoin.Side<>(retention, Event::key).preserved().waiting().paddedWith(BLANK);
  }

  @ParameterizedTest
  @EnumSource(names = {"UNBOUNDED", "SLIDING_TIME", "ALIGNED_BATCH", "CRON_BATCH"})
  void windowSplitByGroup(Kind kind) {
    check(
        kind.retention.get(),
        Lookback.none(),
        rolling(Leaving.IN_ORDER, Event::key).eachGroupByKey(),
        true);
  }

  @Test
  void eagerBatchThatYieldsTheLastOfEachGroup() {
    check(
        Kind.EAGER_BATCH.retention.get().within(Event::key),
        Lookback.none(),
        rolling(Leaving.IN_ORDER, Event::group).lastOfEachGroup(),
        false);
  }

  @ParameterizedTest
  @CsvSource({
    "UNBOUNDED, instance",
    "UNBOUNDED, group",
    "SLIDING_TIME, instance",
    "SLIDING_TIME, group",
    "SLIDING_ROWS, none",
    "SLIDING_ATTRIBUTE, none"
  })
  void rollingTakesOverFromAWindow(Kind kind, String split) {
    Sliding<Event> sliding = (Sliding<Event>) kind.retention.get();
    Selection<Event, Object, Removable, String> selection =
        rolling(Leaving.IN_ORDER, "group".equals(split) ? Event::key : Event::group);
    if ("instance".equals(split)) {
      sliding.within(Event::key);
    } else if (kind == Kind.SLIDING_ATTRIBUTE) {
      selection.where(e -> true);
    }
    Inflow<Event> inflow = "none".equals(split) ? UNSPLIT : BY_KEY;
    Function<Event, ?> routing = "none".equals(split) ? null : Event::key;
    Rehearsal.checkHeir(
        new Subject<String>(
            "window",
            1,
            routing,
            out -> new Window<>(inflow, sliding, Lookback.none(), selection, false, out)),
        new Subject<String>(
            "rolling", 1, routing, out -> new Rolling<>(sliding, selection, inflow.split(), out)),
        FormatOne.rolling(Event.SCHEMA, sliding, selection));
  }

  @ParameterizedTest
  @CsvSource({
    "SLIDING_TIME, false",
    "SLIDING_TIME, true",
    "SLIDING_ROWS, false",
    "SLIDING_ROWS, true",
    "NO_ROWS, false"
  })
  void joinTakesOverFromAWindowJoin(Kind kind, boolean isPassive) {
    long count = kind == Kind.SLIDING_ROWS ? 3 : 0;
    Join.Side<Event> left =
        new Join.Side<>(Event::key, kind == Kind.SLIDING_TIME ? 11 : 0, count, false);
    Join.Side<Event> right = new Join.Side<>(Event::key, 7, 0, isPassive);
    WindowJoin.Side<Event> timed = new WindowJoin.Side<>(Sliding.time(7), Event::key);
    WindowJoin.Pairs<Event, Event> pairs =
        new WindowJoin.Pairs<>(
            new WindowJoin.Side<>(kind.retention.get(), Event::key),
            isPassive ? timed.passive() : timed);
    Selection<Pair<Event, Event>, ?, ?, String> selection =
        Selection.<Event, Event>ofPairs().yielding(p -> p.left() + " " + p.right());
    Pairing<Event, Event, String> pairing = new Pairing<>((l, r) -> l + " " + r);
    Inflow<Event> inflow = count > 0 ? UNSPLIT : BY_KEY;
    Function<Event, ?> routing = count > 0 ? null : Event::key;
    Rehearsal.checkHeir(
        new Subject<String>(
            "window join",
            2,
            routing,
            out -> new WindowJoin<>(inflow, inflow, pairs, selection, out)),
        new Subject<String>(
            "join",
            2,
            routing,
            out -> new Join<>(left, Event.SCHEMA, right, Event.SCHEMA, pairing, out)),
        FormatOne.join(left, Event.SCHEMA, right, Event.SCHEMA));
  }

  private static void check(
      WindowJoin.Side<Event> left,
      WindowJoin.Side<Event> right,
      Selection<Pair<Event, Event>, ?, ?, ?> rows) {
    Selection<Pair<Event, Event>, ?, ?, String> selection =
        rows.read(Selection.Read.AT_ENTRY).yielding((pair, total) -> pair + " " + total);
    WindowJoin.Pairs<Event, Event> pairs =
        new WindowJoin.Pairs<>(left.preserved(), right.paddedWith(BLANK));
    Rehearsal.check(
        new Subject<String>(
            "join", 2, Event::key, out -> new WindowJoin<>(BY_KEY, BY_KEY, pairs, selection, out)));
  }

  @ParameterizedTest
  @EnumSource
  void joinSplitByInstanceThatAggregates(Kind kind) {
    check(
        new WindowJoin.Side<>(kind.retention.get().within(Event::key), e -> e.group() % 2),
        new WindowJoin.Side<>(Sliding.<Event>rows(3).within(Event::key), e -> e.group() % 2),
        Selection.<Event, Event>ofPairs()
            .enteringAndLeaving()
            .aggregating(
                () -> new Removable(Leaving.IN_ANY_ORDER),
                p -> new Argument(p.left().value() + p.right().value())));
  }

  @ParameterizedTest
  @EnumSource(names = {"UNBOUNDED", "SLIDING_ROWS", "ROWS_BATCH", "FIRST_UNIQUE", "LOSSY_FREQUENT"})
  void joinSplitByKey(Kind kind) {
    check(
        new WindowJoin.Side<>(
            kind.retention.get().partitionedBy(e -> Key.of(e.group(), e.key())), Event::key),
        new WindowJoin.Side<>(Sliding.time(11), Event::key),
        Selection.ofPairs());
  }
}
