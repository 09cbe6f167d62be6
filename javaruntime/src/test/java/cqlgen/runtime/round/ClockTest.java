package cqlgen.runtime.round;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class ClockTest {
  private static final Segment.Partition ONLY = new Segment.Partition(0, 1, "in", 0);
  private static final long HOUR = 3_600_000;

  private final Clock clock = new Clock(null, 0);
  private final List<Source<String>> sources = new ArrayList<>();
  private long lines;
  private Clock.Release last;

  private Source<String> input(String name, long lateness) {
    sources.add(clock.add(name, new Timing("t", lateness, HOUR, true, true)));
    return sources.get(sources.size() - 1);
  }

  private void offer(Source<String> source, Segment.State state, long... times) {
    long before = lines;
    lines += times.length;
    Records records =
        new Records() {
          @Override
          public long line(int i) {
            return before + i + 1;
          }

          @Override
          public String text(int i) {
            return "";
          }
        };
    List<String> rows = Arrays.stream(times).mapToObj(time -> source.stream + time).toList();
    source.offer(new Segment<>(ONLY, state, rows, times, null, records, null), () -> {});
  }

  /** The events of the next round in their order, a late one with the time that it was given. */
  private String cut(long wallTime) {
    last = clock.cut(wallTime);
    List<Batch<String>> batches = sources.stream().map(Source::takeReleased).toList();
    List<String> events = new ArrayList<>();
    Merge.inOrder(
        batches,
        (number, from, to) -> {
          Batch<String> batch = batches.get(number);
          for (int i = from; i < to; i++) {
            events.add(batch.row(i) + (batch.isLate(i) ? "@" + batch.time(i) : ""));
          }
        });
    return String.join(" ", events);
  }

  @Test
  void tieWaitsForTheInputDeclaredFirst() {
    Source<String> a = input("a", 0);
    Source<String> b = input("b", 0);
    offer(b, Segment.State.ENDED, 1, 5, 9);
    assertEquals("", cut(0));
    offer(a, Segment.State.FLOWING, 5);
    assertEquals("b1 a5", cut(0));
    offer(a, Segment.State.ENDED, 5);
    assertEquals("a5 b5 b9", cut(0));
    assertEquals(new Round(1, Long.MAX_VALUE, Round.Flow.ENDED, 1, 9), last.round());
  }

  @Test
  void sortsWithinTheLatenessAndGivesALateEventTheWatermark() {
    Source<String> a = input("a", 3);
    offer(a, Segment.State.FLOWING, 10, 8, 12, 4);
    assertEquals("a8 a4@9", cut(0));
    assertEquals(9, last.round().mark());
    assertEquals(
        "in:4: the time 1970-01-01T00:00:00.004Z is 5ms behind the watermark",
        last.report().rejects().row(0).reason());
    assertEquals(List.of(new Report.Position("a", 0, 0)), last.report().positions());
  }

  @Test
  void eventFromTheFarFutureHarmsNoOther() {
    offer(input("a", 0), Segment.State.FLOWING, 1, 2 * HOUR, 2);
    assertEquals("a1 a7200000@1 a2", cut(0));
  }

  @Test
  void idleInputHoldsBackNoOtherAndThenComesInLate() {
    Source<String> a = input("a", 0);
    Source<String> b = input("b", 0);
    offer(a, Segment.State.IDLE);
    offer(b, Segment.State.FLOWING, 7);
    assertEquals("b7", cut(0));
    offer(a, Segment.State.FLOWING, 3);
    assertEquals("a3@7", cut(0));
  }

  @Test
  void timeGoesOnInSilenceOnlyOnceThereHasBeenAnEvent() {
    Source<String> a = input("a", 500);
    offer(a, Segment.State.IDLE);
    cut(9000);
    assertNull(last);
    offer(a, Segment.State.IDLE, 1000);
    assertEquals("", cut(10_000));
    assertEquals("", cut(10_400));
    assertEquals("a1000", cut(10_700));
    assertEquals(1200, last.round().mark());
  }

  @Test
  void interruptReleasesWhatWasReadButFiresNoTimer() {
    offer(input("a", 100), Segment.State.INTERRUPTED, 5, 3);
    assertEquals("a3 a5", cut(0));
    assertEquals(new Round(0, 5, Round.Flow.INTERRUPTED, 0, 5), last.round());
  }
}
