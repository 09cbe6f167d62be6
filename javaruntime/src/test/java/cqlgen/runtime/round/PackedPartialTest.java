package cqlgen.runtime.round;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import cqlgen.runtime.operator.window.Aggregation;
import cqlgen.runtime.operator.window.ClosingWindow;
import cqlgen.runtime.operator.window.PackedPartial;
import cqlgen.runtime.operator.window.Partial;
import cqlgen.runtime.round.Rehearsal.Event;
import cqlgen.runtime.state.Cuts;
import cqlgen.runtime.state.Packable;
import cqlgen.runtime.state.Savable;
import cqlgen.runtime.state.StateReader;
import cqlgen.runtime.state.StateWriter;
import cqlgen.runtime.value.Count;
import cqlgen.runtime.value.DoublePick;
import cqlgen.runtime.value.DoubleSum;
import cqlgen.runtime.value.LongAvg;
import cqlgen.runtime.value.LongPick;
import cqlgen.runtime.value.Pick;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PackedPartialTest {
  private abstract static class Sums<P extends Sums<P>> implements Partial<Event, P> {
    final Count count = new Count();
    final LongAvg mean = new LongAvg();
    final DoubleSum sum = new DoubleSum();
    final LongPick first = new LongPick(Pick.FIRST);
    final DoublePick least = new DoublePick(Pick.MIN);

    @Override
    public void add(Event row) {
      long value = row.value();
      count.add();
      mean.add(Long.MAX_VALUE - value);
      // A rare one is so large that the sum outgrows its words.
      sum.add(value == 13 ? 1e40 : value / 3.0);
      least.add(value - 0.5);
      if (value % 5 == 0) {
        first.addNull();
      } else {
        first.add(value);
      }
    }

    @Override
    public void merge(P later) {
      count.merge(later.count);
      mean.merge(later.mean);
      sum.merge(later.sum);
      first.merge(later.first);
      least.merge(later.least);
    }

    @Override
    public void save(StateWriter state) {
      List.<Savable>of(count, mean, sum, first, least).forEach(each -> each.save(state));
    }

    @Override
    public void restore(StateReader state) {
      List.<Savable>of(count, mean, sum, first, least).forEach(each -> each.restore(state));
    }

    @Override
    public String toString() {
      Object firstValue = first.isNull() ? "NULL" : first.result();
      return List.of(count.result(), mean.result(), sum.result(), firstValue, least.result()) + "";
    }
  }

  private static final class Objects extends Sums<Objects> {}

  private static final class Words extends Sums<Words> implements PackedPartial<Event, Words> {
    private final List<Packable> all = List.of(count, mean, sum, first, least);

    @Override
    public int words() {
      return Count.WORDS + LongAvg.WORDS + DoubleSum.WORDS + LongPick.WORDS + DoublePick.WORDS;
    }

    @Override
    public boolean fits() {
      return sum.fits();
    }

    @Override
    public int pack(long[] words, int start) {
      return all.stream().reduce(start, (at, each) -> each.pack(words, at), Math::max);
    }

    @Override
    public int unpack(long[] words, int start) {
      return all.stream().reduce(start, (at, each) -> each.unpack(words, at), Math::max);
    }
  }

  private static <P extends Sums<P>> Task<String> task(Aggregation<Event, ?, P, Void> sums) {
    Aggregation<Event, String, P, String> shown =
        sums.groupedBy(Event::key).yielding((window, total) -> window.key() + total);
    ClosingWindow<Event, String> window = ClosingWindow.range(20, 4);
    return new Task<>(0, new Task.Query("q", "out"), out -> window.open(shown, out));
  }

  private static List<String> run(Task<String> task, Round round, Batch<Event> events) {
    Batch<String> rows = task.run(round, List.of(new Task.Arrival(0, events))).rows();
    return IntStream.range(0, rows.size()).mapToObj(rows::row).toList();
  }

  @Test
  void wordsGiveTheResultsAndCheckpointsOfObjects() {
    Random random = new Random(1);
    Task<String> objects = task(Aggregation.of(Objects::new));
    Task<String> words = task(Aggregation.of(Words::new));
    for (int time = 0; time < 300; time++) {
      Batch<Event> events = new Batch<>(0);
      for (int i = 0; i < 20; i++) {
        Event event =
            new Event("k" + random.nextInt(1 + random.nextInt(99)), 0, random.nextInt(40));
        events.add(event, time, i, i == 0 ? time - random.nextInt(20) : Batch.ON_TIME, null);
      }
      Round round = new Round(time, time, Round.Flow.GOES_ON, time, time);
      assertEquals(run(objects, round, events), run(words, round, events));
      if (time % 13 == 0) {
        List<byte[]> saved = List.of(Cuts.whole(words.state()));
        assertArrayEquals(Cuts.whole(objects.state()), saved.get(0));
        objects = task(Aggregation.of(Objects::new));
        words = task(Aggregation.of(Words::new));
        objects.restore(saved, 0, 1);
        words.restore(saved, 0, 1);
      }
    }
  }
}
