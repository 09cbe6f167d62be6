package cqlgen.runtime.round;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import cqlgen.runtime.operator.window.Aggregation;
import cqlgen.runtime.operator.window.ClosingWindow;
import cqlgen.runtime.operator.window.Combiner;
import cqlgen.runtime.operator.window.Grid;
import cqlgen.runtime.round.Rehearsal.Event;
import cqlgen.runtime.state.Codec;
import cqlgen.runtime.state.Cuts;
import cqlgen.runtime.state.StateWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CombinerTest {
  private static final Aggregation<Event, String, Totals.Listed, String> LISTING =
      Aggregation.of(Totals.Listed::new)
          .groupedBy(Event::key)
          .yielding(
              (window, total) ->
                  window.key() + window.start(1) + total.all.stream().sorted().toList());

  private static final int ROUNDS = 40;
  private static final int ROUND_MILLIS = 3;

  /** A round's events. Most have one key, and some are late. */
  private static Batch<Event> events(Random random, int round) {
    Batch<Event> events = new Batch<>(0);
    for (int i = 0; i < 60 && round % 7 != 5; i++) {
      long time = round * ROUND_MILLIS + i / 20;
      String key = random.nextInt(4) > 0 ? "hot" : "k" + random.nextInt(30);
      long lateAt = random.nextInt(20) == 0 ? time - random.nextInt(30) : Batch.ON_TIME;
      events.add(new Event(key, 0, round * 100 + i), time, i, lateAt, null);
    }
    return events;
  }

  private static Round round(int number, Round.Flow flow) {
    long reached = (number + 1L) * ROUND_MILLIS;
    return new Round(
        number, flow == Round.Flow.ENDED ? Long.MAX_VALUE : reached, flow, number, reached);
  }

  private static Task<String> window(Grid grid) {
    ClosingWindow<Event, String> window = new ClosingWindow.OnGrid<>(grid);
    return new Task<>(0, new Task.Query("q", "out"), out -> window.open(LISTING, out));
  }

  /** Its rows, and how far back the input is held. */
  private static String outcome(Task.Result<String> result) {
    Batch<String> rows = result.rows();
    return IntStream.range(0, rows.size()).mapToObj(rows::row).toList()
        + " since "
        + result.round().since();
  }

  @Test
  void subtotalsOfSeveralSendersChangeNoResultHoldOrCheckpoint() {
    // The windows of the last two close in the middle of a step.
    for (Grid grid : List.of(new Grid(10, 10), new Grid(25, 4), new Grid(11, 7))) {
      Random random = new Random(grid.size());
      Combiner<Event, String, Totals.Listed> combiner = new Combiner<>(grid, LISTING);
      Codec<Batch<Object>> wire = Batch.codec(combiner.codec(Event.SCHEMA));
      List<Subtotals<Event>> senders =
          Stream.generate(() -> new Subtotals<>(combiner)).limit(3).toList();
      Task<String> plain = window(grid);
      Task<String> combined = window(grid);
      int saved = 0;
      for (int number = 0; number <= ROUNDS; number++) {
        Round.Flow flow = number % 9 == 4 ? Round.Flow.SAVES : Round.Flow.GOES_ON;
        Round round = round(number, number == ROUNDS ? Round.Flow.ENDED : flow);
        Batch<Event> events = events(random, number);
        List<Batch<Event>> parts = events.split(senders.size(), Event::value);
        List<Task.Arrival> sent = new ArrayList<>();
        for (int i = 0; i < parts.size(); i++) {
          Batch<Object> fewer = senders.get(i).combine(round, parts.get(i));
          sent.add(new Task.Arrival(0, wire.decode(wire.encode(fewer, new StateWriter()))));
          saved += parts.get(i).size() - fewer.size();
        }
        assertEquals(
            outcome(plain.run(round, List.of(new Task.Arrival(0, events)))),
            outcome(combined.run(round, sent)));
        if (flow == Round.Flow.SAVES) {
          plain = restored(grid, plain);
          combined = restored(grid, combined);
        }
      }
      assertTrue(saved > 10 * ROUNDS, "saved " + saved);
    }
  }

  private static Task<String> restored(Grid grid, Task<String> task) {
    Task<String> fresh = window(grid);
    fresh.restore(List.of(Cuts.whole(task.state())), 0, 1);
    return fresh;
  }

  @Test
  void keysThatDoNotRepeatAreLeftAloneForAWhile() {
    Subtotals<Event> subtotals = new Subtotals<>(new Combiner<>(new Grid(3, 3), LISTING));
    Batch<Event> varied = new Batch<>(0);
    Batch<Event> alike = new Batch<>(0);
    for (int i = 0; i < 10_000; i++) {
      varied.add(new Event("k" + i, 0, i), 0, i, Batch.ON_TIME, null);
      alike.add(new Event("hot", 0, i), 3, i, Batch.ON_TIME, null);
    }
    assertEquals(10_000, subtotals.combine(round(0, Round.Flow.GOES_ON), varied).size());
    Round next = round(1, Round.Flow.GOES_ON);
    assertEquals(10_000, subtotals.combine(next, alike).size());
    assertTrue(IntStream.range(0, 100).anyMatch(i -> subtotals.combine(next, alike).size() == 2));
  }
}
