package cqlgen.runtime.round;

import cqlgen.runtime.format.Schema;
import cqlgen.runtime.operator.Deadline;
import cqlgen.runtime.operator.Delay;
import cqlgen.runtime.operator.Distinct;
import cqlgen.runtime.operator.DistinctForEver;
import cqlgen.runtime.operator.Expression;
import cqlgen.runtime.operator.Operator;
import cqlgen.runtime.operator.Output;
import cqlgen.runtime.operator.Pairing;
import cqlgen.runtime.operator.Top;
import cqlgen.runtime.operator.join.Broadcast;
import cqlgen.runtime.operator.join.Combine;
import cqlgen.runtime.operator.join.Join;
import cqlgen.runtime.operator.join.LookupJoin;
import cqlgen.runtime.operator.join.LookupJoin.Keeps;
import cqlgen.runtime.operator.join.Matching;
import cqlgen.runtime.operator.join.TimedJoin;
import cqlgen.runtime.operator.join.Without;
import cqlgen.runtime.operator.pattern.Automaton;
import cqlgen.runtime.operator.pattern.Step;
import cqlgen.runtime.operator.recognize.Recognizer;
import cqlgen.runtime.operator.recognize.RowPattern;
import cqlgen.runtime.operator.update.Keep;
import cqlgen.runtime.operator.update.Rank;
import cqlgen.runtime.operator.update.Ranking;
import cqlgen.runtime.operator.update.Totalling;
import cqlgen.runtime.operator.update.UpdatingJoin;
import cqlgen.runtime.operator.window.Aggregation;
import cqlgen.runtime.operator.window.ClosingWindow;
import cqlgen.runtime.operator.window.Gather;
import cqlgen.runtime.operator.window.Gathering;
import cqlgen.runtime.operator.window.Grid;
import cqlgen.runtime.round.Rehearsal.Event;
import cqlgen.runtime.round.Rehearsal.Subject;
import cqlgen.runtime.state.Key;
import cqlgen.runtime.state.Savable;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Aggregates, joins, patterns and the small operators go on from a checkpoint unchanged. */
class RestoreTest {
  private static final Schema<Event> ROWS = Event.SCHEMA;

  @ParameterizedTest
  @MethodSource({"aggregates", "others", "patterns", "rowPatterns", "updates"})
  void restoresChangeNothing(Subject<?> subject) {
    Rehearsal.check(subject);
  }

  static Stream<Subject<String>> aggregates() {
    Aggregation<Event, Key, Totals.Listed, String> listing =
        Aggregation.of(Totals.Listed::new)
            .groupedBy(e -> Key.of(e.key(), e.group() % 2))
            .distinctBy(Event::value)
            .yielding(
                (w, total) ->
                    w.key().get(0, String.class) + total.all + w.countDistinct(0) + w.start(1));
    return Stream.<ClosingWindow<Event, String>>of(
            ClosingWindow.tuples(7, 1),
            ClosingWindow.tuples(5, 2),
            ClosingWindow.time(30, 3),
            ClosingWindow.range(25, 4),
            ClosingWindow.range(new Grid(24, 4).moved(7, 2).cumulating()),
            ClosingWindow.session(6),
            ClosingWindow.merging(6),
            ClosingWindow.batch(e -> e.value() < 5, e -> e.value() > 7))
        .map(w -> new Subject<>("aggregate", 1, listing.key()::of, out -> w.open(listing, out)));
  }

  private static Subject<String> gather(Gathering<Event> how) {
    how.groupedBy(Event::key);
    return new Subject<>(
        "gather", 1, Event::key, out -> new Gather<>(ROWS, how, Gathering.Row::toString, out));
  }

  static Stream<Subject<?>> others() {
    Without.Spec<Event, Event> larger =
        new Without.Spec<>(8, Event::key, Event::key, (l, r) -> r.value() > l.value());
    Pairing<Event, Event, String> both = new Pairing<>((l, r) -> l + " " + r);
    Matching<Event, Event, String> left =
        new Matching<Event, Event, String>(Event::key, Event::key)
            .on((l, r) -> r.value() > l.value())
            .withPairs(both)
            .withLoneLeft(both);
    Matching<Event, Event, String> full = left.withLoneRight(both);
    TimedJoin.Stays<Event, Event> stays =
        new TimedJoin.Stays<Event, Event>()
            .leftUntil(new Deadline<>(Event::value, 9))
            .rightUntil(new Deadline<>(event -> null, 6));
    Combine.Input<Event> input = new Combine.Input<>(Event.class, Event::key);
    Schema<Object> any =
        new Schema<>(List.of(), ROWS::read, (row, out) -> ROWS.write((Event) row, out));
    return Stream.of(
        join("join by time", Join.Side.keptFor(9, Event::key), true),
        join("join by count", Join.Side.keepingLast(5, Event::key), false),
        new Subject<Event>("without", 2, Event::key, out -> new Without<>(ROWS, larger, out)),
        new Subject<Event>(
            "delay", 1, Event::key, out -> new Delay<>(ROWS, new Deadline<>(Event::value, 9), out)),
        new Subject<String>(
            "timed join", 2, Event::key, out -> new TimedJoin<>(ROWS, ROWS, full, stays, out)),
        new Subject<String>(
            "timed join that sifts",
            2,
            Event::key,
            out -> new TimedJoin<>(ROWS, ROWS, left, stays.leftUntilMet(), out)),
        new Subject<String>(
            "lookup", 2, Event::key, out -> new LookupJoin<>(ROWS, left, Keeps.ALL, out)),
        new Subject<String>(
            "versions", 2, Event::key, out -> new LookupJoin<>(ROWS, left, Keeps.LAST, out)),
        gather(
            Gathering.until(new Deadline<Event>(event -> null, 6))
                .orderedBy(e -> Key.sortable(e.group()))
                .newestFirst()
                .limitedTo(2)),
        gather(Gathering.sessions(5)),
        new Subject<Event>("distinct", 1, Event::key, out -> new Distinct<>(Event::key, 7, out)),
        new Subject<Event>(
            "distinct for ever", 1, Event::key, out -> new DistinctForEver<>(Event::key, out)),
        new Subject<Event>(
            "top", 1, null, out -> new Top<>(ROWS, e -> Key.sortable(e.group()), 2, out)),
        new Subject<String>(
            "broadcast",
            2,
            null,
            out ->
                new Broadcast<>(
                    Event::key, new Pairing<String, Event, String>((key, e) -> key + e), out)),
        new Subject<String>(
            "combine",
            2,
            Event::key,
            out ->
                new Combine<>(
                    List.of(input, input),
                    List.of(any, any),
                    rows -> true,
                    rows -> rows.of(0, Event.class) + " " + rows.of(1, Event.class),
                    out)));
  }

  static Stream<Subject<?>> updates() {
    return Stream.of(0, 25).flatMap(RestoreTest::updatesThatLive);
  }

  private static Stream<Subject<?>> updatesThatLive(int life) {
    Expression<Event, Key> whole = e -> Key.of(e.key(), e.group(), e.value());
    Totalling<Event, String, Savable, Event> keys =
        new Totalling<Event, String, Savable, Event>(
                Event::key, (key, none) -> new Event(key, 0, 0), Event::equals)
            .identifiedBy(whole)
            .forgettingAfter(life);
    Ranking<Event> ranking =
        new Ranking<>(Event::key)
            .orderedBy(e -> Key.sortable(e.value()))
            .limitedTo(2)
            .numbering()
            .identifiedBy(whole)
            .forgettingAfter(life);
    Keep.Rules<Event> rules = new Keep.Rules<>(Event::key).replacing().forgettingAfter(life);
    UpdatingJoin.Side<Event> side =
        new UpdatingJoin.Side<>(
            ROWS, new UpdatingJoin.Rows<Event>().identifiedBy(whole).forgettingAfter(life));
    Pairing<Event, Event, String> both = new Pairing<>((l, r) -> l + " " + r);
    Matching<Event, Event, String> matching =
        new Matching<Event, Event, String>(Event::key, Event::key)
            .on((l, r) -> r.value() > l.value())
            .withPairs(both)
            .withLoneLeft(both);
    return Stream.of(
        RestoreTest.<Event>updated(
            "totals", 1, out -> new cqlgen.runtime.operator.update.Totals<>(ROWS, keys, out)),
        RestoreTest.<String>updated(
            "rank", 1, out -> new Rank<>(ROWS, ranking, (row, place) -> place + " " + row, out)),
        RestoreTest.<Event>updated("keep", 1, out -> new Keep<>(ROWS, rules, out)),
        RestoreTest.<String>updated(
            "updating join", 2, out -> new UpdatingJoin<>(side, side, matching, null, out)));
  }

  private static <O> Subject<O> updated(
      String name, int inputs, Function<Output<O>, Operator> opener) {
    return new Subject<>(name, inputs, Event::key, opener, true);
  }

  static Stream<Subject<String>> rowPatterns() {
    return Stream.of(RowPattern.Skip.PAST_LAST, RowPattern.Skip.TO_NEXT, RowPattern.Skip.TO_FIRST)
        .map(
            skip -> {
              RowPattern<Event, String> pattern =
                  new RowPattern<>(
                      () -> new Event(null, 0, -1),
                      m -> m.first(0, 0) + " " + m.last(1, 0) + m.last(2, 0));
              pattern.partitionBy(Event::key);
              pattern.variable(1, -1, (e, m) -> true);
              pattern.variable(0, 1, (e, m) -> e.value() > 2);
              pattern.variable(1, 1, (e, m) -> e.value() > m.first(0, 0).value() + 2);
              pattern.within(20);
              pattern.skip(skip, 2);
              return new Subject<>(
                  "recognize " + skip, 1, Event::key, out -> new Recognizer<>(ROWS, pattern, out));
            });
  }

  private static Subject<String> join(String name, Join.Side<Event> left, boolean splits) {
    Pairing<Event, Event, String> pairing = new Pairing<>((l, r) -> l + " " + r);
    return new Subject<>(
        name,
        2,
        splits ? Event::key : null,
        out -> new Join<>(left, ROWS, Join.Side.keptFor(5, Event::key), ROWS, pairing, out));
  }

  static Stream<Subject<String>> patterns() {
    Stream<Subject<String>> sequences =
        Stream.of(Automaton.Sequence.ALWAYS, Automaton.Sequence.WHEN_VACANT)
            .map(
                kind ->
                    pattern(
                        "sequence " + kind,
                        true,
                        a -> {
                          a.sequence(kind);
                          a.stage(taking(0)).times(1, 3);
                          a.stage(taking(1));
                          a.stage(taking(0).absent(Step.Absence.FAILS, 2));
                        }));
    return Stream.concat(
        sequences,
        Stream.of(
            pattern(
                "shared by key",
                false,
                a -> {
                  a.lifetime(15);
                  a.stage(taking(0)).rearms(1);
                  a.stage(taking(1).indexedBy(Event::key, Event::key)).times(2, 2);
                  a.stage(taking(0).indexedBy(Event::key, Event::key));
                }),
            pattern(
                "a later every, with a lifetime",
                true,
                a -> {
                  a.lifetime(20);
                  a.stage(taking(0)).rearms(1);
                  a.stage(taking(1).guardedBy(e -> e.value() > 3)).rearms(2).keeping(m -> m);
                  a.both(taking(0), taking(1));
                }),
            pattern(
                "an absence that spoils",
                true,
                a -> {
                  a.stage(taking(0)).rearms(1);
                  a.both(
                      taking(1).guardedBy(e -> e.value() > 6).absent(Step.Absence.SPOILS, 6),
                      taking(0));
                }),
            pattern(
                "a repeating absence",
                true,
                a -> a.stage(taking(0).absent(Step.Absence.RESTARTS, 5)).rearms(1).stopsAtEnd())));
  }

  /** A match remembers its latest key, and a digest of its values. */
  private static Step<Event, Event> taking(int input) {
    return new Step<Event, Event>(input)
        .capturing((e, m, taken) -> new Event(e.key(), taken, 31 * m.value() + e.value()));
  }

  private static Subject<String> pattern(
      String name, boolean partitioned, Consumer<Automaton<Event, String>> stages) {
    Automaton<Event, String> automaton =
        new Automaton<>(ROWS, () -> new Event(null, 0, 1), (String key, Event m) -> key + m);
    for (int input = 0; input < 2; input++) {
      if (partitioned) {
        automaton.<Event>partitionInputBy(e -> String.valueOf(e.key()));
      } else {
        automaton.splitInputBy(Event::key);
      }
    }
    stages.accept(automaton);
    return new Subject<>(
        name, 2, partitioned ? e -> String.valueOf(e.key()) : Event::key, automaton::open);
  }
}
