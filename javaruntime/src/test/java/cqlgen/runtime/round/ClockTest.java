package cqlgen.runtime.round;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class ClockTest {
  private static final long HOUR = 3_600_000;

  /** An input of one partition, which stays in the state that it was last given. */
  private static final class Fed extends Tape {
    final Timing timing;
    final ArrayDeque<Segment<String>> segments = new ArrayDeque<>();
    long[] times = {};
    Segment.State state = Segment.State.FLOWING;

    Fed(String name, Timing timing) {
      this.timing = timing;
      partitions.add(new Segment.Partition(0, name, 0, false));
    }

    @Override
    public Segment<String> poll(int partition) {
      return segments.isEmpty() ? Segment.empty(partitions.get(0), state) : segments.remove();
    }
  }

  private final List<Fed> inputs = new ArrayList<>();
  private final List<Reader<String>> readers = new ArrayList<>();
  private final List<String> notices = new ArrayList<>();
  private Clock clock;

  /** The last round, and what the first reader had to report. */
  private Task.Result<String> last;

  private Fed input(String name, long lateness) {
    return input(name, lateness, Timing.Idle.ALWAYS, true);
  }

  private Fed input(String name, long lateness, Timing.Idle idle, boolean needsTime) {
    TimeUse use = new TimeUse(true, needsTime, needsTime, List.of(), 0);
    inputs.add(new Fed(name, new Timing(Timing.Kind.AS_THEY_COME, "t", lateness, HOUR, idle, use)));
    return inputs.get(inputs.size() - 1);
  }

  private void offer(Fed input, Segment.State state, long... times) {
    int before = input.times.length;
    input.times = LongStream.concat(LongStream.of(input.times), LongStream.of(times)).toArray();
    input.state = state;
    if (times.length > 0) {
      input.segments.add(
          Tape.segment(input.partitions.get(0), input.times, before, input.times.length));
    }
  }

  private void start() {
    clock =
        new Clock(
            inputs.stream().map(it -> new Clock.Member(it.timing, 1)).toList(), null, 0, 1, false);
    for (Fed input : inputs) {
      Source<String> source = new Source<>(input.partitions.get(0).name(), input.timing, null);
      readers.add(
          new Reader<>(source, new Seat(readers.size(), inputs.size(), 0, 1), input, notices::add));
    }
  }

  /** The events that a tick lets out in their order, a late one with the time that it was given. */
  private String cut(long wallTime) {
    if (clock == null) {
      start();
    }
    last = null;
    List<String> events = new ArrayList<>();
    clock.tick(wallTime);
    for (Cut cut = clock.next(wallTime); cut != null; cut = clock.next(wallTime)) {
      obey(cut, events);
    }
    return String.join(" ", events);
  }

  private void obey(Cut cut, List<String> events) {
    if (cut.isRound()) {
      List<Task.Result<String>> results = readers.stream().map(it -> it.release(cut)).toList();
      last = results.get(0);
      Batch<String> all = Batch.merged(results.stream().map(Task.Result::rows).toList());
      for (int i = 0; i < all.size(); i++) {
        String[] row = all.row(i).split(":");
        long own = inputs.get(Positions.input(all.position(i))).times[Integer.parseInt(row[1]) - 1];
        events.add(row[0] + own + (all.isLate(i) ? "@" + all.time(i) : ""));
      }
      clock.settle(cut.round().number());
    }
    if (cut.goesOn()) {
      readers.forEach(it -> clock.hear(assertDoesNotThrow(() -> it.bid(cut, cut.wallTime()))));
    }
  }

  @Test
  void tieWaitsForTheInputDeclaredFirst() {
    Fed a = input("a", 0);
    Fed b = input("b", 0);
    offer(b, Segment.State.ENDED, 1, 5, 9);
    assertEquals("", cut(0));
    offer(a, Segment.State.FLOWING, 5);
    assertEquals("b1 a5", cut(0));
    offer(a, Segment.State.ENDED, 5);
    assertEquals("a5 b5 b9", cut(0));
    assertEquals(new Round(2, Long.MAX_VALUE, Round.Flow.ENDED, 2, 9), last.round());
  }

  @Test
  void sortsWithinTheLatenessAndGivesALateEventTheWatermark() {
    Fed a = input("a", 3);
    offer(a, Segment.State.FLOWING, 10, 8, 12, 4);
    assertEquals("a8 a4@9", cut(0));
    assertEquals(9, last.round().mark());
    assertEquals(
        "a:4: the time 1970-01-01T00:00:00.004Z is 5ms behind the watermark",
        last.report().rejects().row(0).reason());
    assertEquals(List.of(new Report.Position("a", "0", 0)), last.report().positions());
  }

  @Test
  void eventFromTheFarFutureHarmsNoOther() {
    offer(input("a", 0), Segment.State.FLOWING, 1, 2 * HOUR, 2);
    assertEquals("a1 a7200000@1 a2", cut(0));
  }

  @Test
  void jumpMovesTimeOnlyOnceTheNextEventBearsItOut() {
    Fed a = input("a", 0);
    offer(a, Segment.State.FLOWING, 1);
    assertEquals("", cut(9 * HOUR));
    offer(a, Segment.State.FLOWING, 2, 3 * HOUR, 3, HOUR);
    assertEquals("a1 a2 a3", cut(9 * HOUR));
    offer(a, Segment.State.FLOWING, HOUR + 1, 9 * HOUR);
    assertEquals("a3600000 a3600001 a10800000 a32400000", cut(9 * HOUR));
  }

  @Test
  void liveTimeStaysWithinASecondOfTheWallClock() {
    Fed a = input("a", 0);
    offer(a, Segment.State.FLOWING, 1000, 60_000, 60_001, 1500);
    assertEquals("a1000 a1500", cut(1000));
    assertEquals("", cut(70_000));
    offer(a, Segment.State.FLOWING, 90_000, 95_000);
    assertEquals("", cut(80_000));
    assertEquals("a60000 a60001 a90000", cut(92_000));
  }

  @Test
  void silenceIsPassedOverByDefaultOnlyWhereNoEventCanBecomeLate() {
    Timing.Idle byDefault = Timing.Idle.UNLESS_EVENTS_CAN_BE_LATE;
    Fed windowed = input("a", 0, byDefault, true);
    offer(input("b", 0, byDefault, false), Segment.State.IDLE);
    offer(input("c", 0, byDefault, true), Segment.State.FLOWING, 7);
    offer(windowed, Segment.State.IDLE);
    assertEquals("", cut(1));
    assertEquals("", cut(6000));
    assertTrue(notices.get(0).contains("--idle DURATION"));
    cut(100_000);
    assertEquals(1, notices.size());
    offer(windowed, Segment.State.FLOWING, 3, 8);
    assertEquals("a3 c7", cut(100_000));
  }

  @Test
  void frozenProcessHasHeardNoSilence() {
    offer(input("a", 0), Segment.State.IDLE, 1000);
    assertEquals("a1000", cut(1000));
    clock.thawedAt(9000);
    cut(9000);
    assertNull(last);
  }

  @Test
  void idleInputHoldsBackNoOtherAndThenComesInLate() {
    Fed a = input("a", 0);
    Fed b = input("b", 0);
    offer(a, Segment.State.IDLE);
    offer(b, Segment.State.FLOWING, 7);
    assertEquals("b7", cut(0));
    offer(a, Segment.State.FLOWING, 3);
    assertEquals("a3@7", cut(0));
  }

  @Test
  void timeGoesOnInSilenceOnlyOnceThereHasBeenAnEvent() {
    Fed a = input("a", 500);
    offer(a, Segment.State.IDLE);
    cut(9000);
    assertEquals(Clock.MIN_TIME, last.round().mark());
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
