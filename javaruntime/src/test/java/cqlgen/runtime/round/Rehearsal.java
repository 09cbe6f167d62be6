package cqlgen.runtime.round;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import cqlgen.runtime.format.Schema;
import cqlgen.runtime.migrate.FormatOne;
import cqlgen.runtime.operator.Operator;
import cqlgen.runtime.operator.Output;
import cqlgen.runtime.state.Cuts;
import cqlgen.runtime.state.State;
import cqlgen.runtime.state.StateReader;
import cqlgen.runtime.state.StateWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.IntSupplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Runs an operator on several tasks, which can be replaced by restored ones between rounds. */
final class Rehearsal {
  record Event(String key, long group, long value) {
    static final Schema<Event> SCHEMA =
        new Schema<>(
            List.of(),
            in -> new Event(in.text(0), in.int64(1), in.int64(2)),
            (row, out) -> {
              out.text(row.key);
              out.int64(row.group);
              out.int64(row.value);
            });
  }

  /** An operator, and the key by which tasks share its rows. Without one it has one task. */
  record Subject<O>(
      String name,
      int inputs,
      Function<Event, ?> split,
      Function<Output<O>, Operator> opener,
      boolean getsUpdates) {
    Subject(
        String name, int inputs, Function<Event, ?> split, Function<Output<O>, Operator> opener) {
      this(name, inputs, split, opener, false);
    }

    @Override
    public String toString() {
      return name;
    }
  }

  private static final Task.Query QUERY = new Task.Query("q", "out");
  private static final int SEEDS = 3;
  private static final int ROUNDS = 25;

  private Subject<?> subject;
  private final Random random;

  /** How many tasks go on after a round, or 0 for the same ones. */
  private final IntSupplier nextTasks;

  private final List<String> results = new ArrayList<>();
  private final Random saving = new Random(0);

  /** For each input, the rows that can be taken back. */
  private final List<List<Event>> added = List.of(new ArrayList<>(), new ArrayList<>());

  private final List<Cuts> cuts = new ArrayList<>();
  private List<Task<?>> tasks;
  private long rounds;
  private long now = -20;
  private int rows;

  /** So many of the operator's last parts are not saved, since format 1 lacks them. */
  private int gainedParts;

  private Rehearsal(Subject<?> subject, int seed, IntSupplier nextTasks) {
    this.subject = subject;
    this.random = new Random(seed);
    this.nextTasks = nextTasks;
    this.tasks = open(1);
  }

  /**
   * Requires that restores, at any parallelism, change nothing that the operator yields, and that
   * its saved changes always add up to its state.
   */
  static void check(Subject<?> subject) {
    int rows = 0;
    for (int seed = 0; seed < SEEDS; seed++) {
      Random choices = new Random(-seed);
      IntSupplier atRandom = () -> choices.nextInt(subject.split == null ? 2 : 5);
      Rehearsal unbroken = new Rehearsal(subject, seed, () -> 0);
      Rehearsal restored = new Rehearsal(subject, seed, atRandom);
      assertEquals(unbroken.toTheEnd(), restored.toTheEnd(), "seed " + seed);
      rows += unbroken.rows;

      int before = unbroken.rows;
      unbroken.restart(1);
      restored.restart(Math.max(1, atRandom.getAsInt()));
      assertEquals(unbroken.end(), restored.end(), "seed " + seed + ", a second end");
      assertEquals(before, unbroken.rows, "seed " + seed + ", rows of a second end");

      unbroken.restart(1);
      restored.restart(1);
      assertEquals(unbroken.toTheEnd(), restored.toTheEnd(), "seed " + seed + ", more input");
    }
    assertTrue(rows > SEEDS, "too few rows to show a difference");
  }

  /**
   * Requires that an operator yields what another does, also if it takes over from that in format
   * 1, whose bytes are those of the other's primitives without their versions.
   */
  static void checkHeir(Subject<?> former, Subject<?> heir, FormatOne.Converter converter) {
    check(heir);
    for (int seed = 0; seed < 4 * SEEDS; seed++) {
      List<String> wanted = new Rehearsal(former, seed, () -> 0).toTheEnd();
      assertEquals(wanted, new Rehearsal(heir, seed, () -> 0).toTheEnd(), "seed " + seed);

      int most = former.split == null ? 1 : 3;
      Rehearsal changed = new Rehearsal(former, seed, () -> 0);
      // A window or a join of windows has gained a part for each input.
      changed.gainedParts = former.inputs;
      changed.tasks = changed.open(most);
      changed.play(ROUNDS / 2);
      changed.subject = heir;
      changed.gainedParts = 0;
      int primitives = new Task<>(0, QUERY, heir.opener).state().size();
      changed.restart(
          1 + seed % most,
          saved -> FormatOne.upgrade(withoutVersions(saved), primitives, converter));
      changed.play(ROUNDS - ROUNDS / 2);
      assertEquals(wanted, changed.end(), "seed " + seed + ", from format 1");
    }
  }

  private static byte[] withoutVersions(byte[] saved) {
    StateWriter versions = new StateWriter();
    versions.each(Collections.nCopies(new StateReader(saved).count(), 1), versions::count);
    return Arrays.copyOfRange(saved, versions.toBytes().length, saved.length);
  }

  private List<Task<?>> open(int count) {
    cuts.clear();
    List<Task<?>> opened = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      opened.add(new Task<>(0, QUERY, subject.opener));
      List<State> parts = opened.get(i).state();
      cuts.add(new Cuts(parts.subList(0, parts.size() - gainedParts)));
    }
    return opened;
  }

  /** Begins, goes on with and ends saves, so that later rounds come in the middle of some. */
  private void saveAtRandom() {
    for (Cuts own : cuts) {
      if (saving.nextInt(4) > 0) {
        own.cut();
      }
      if (saving.nextBoolean()) {
        own.step();
      }
      if (saving.nextInt(3) == 0) {
        own.finish();
      }
    }
  }

  private void restart(int count) {
    restart(count, saved -> saved);
  }

  private void restart(int count, UnaryOperator<byte[]> conversion) {
    List<byte[]> parts = cuts.stream().map(Cuts::save).map(conversion).toList();
    tasks = open(count);
    for (int i = 0; i < count; i++) {
      tasks.get(i).restore(parts, i, count);
    }
  }

  private List<String> toTheEnd() {
    play(ROUNDS);
    return end();
  }

  private void play(int roundCount) {
    for (int i = 0; i < roundCount; i++) {
      List<Batch<Event>> batches = events(random.nextInt(7));
      now += random.nextInt(12) == 0 ? random.nextInt(30) : 0;
      run(new Round(rounds, now, Round.Flow.GOES_ON, rounds++, now), batches);
      saveAtRandom();
      int count = nextTasks.getAsInt();
      if (count > 0) {
        restart(count);
      }
    }
  }

  private List<String> end() {
    run(new Round(rounds, Long.MAX_VALUE, Round.Flow.ENDED, rounds++, now), events(0));
    return results;
  }

  private List<Batch<Event>> events(int count) {
    List<Batch<Event>> batches =
        IntStream.range(0, subject.inputs).mapToObj(i -> new Batch<Event>(0)).toList();
    for (int position = 0; position < count; position++) {
      now += random.nextInt(2);
      String key = random.nextInt(12) == 0 ? null : "k" + random.nextInt(4);
      Event event = new Event(key, random.nextInt(3), random.nextInt(10));
      int input = random.nextInt(subject.inputs);
      List<Event> earlier = added.get(input);
      if (subject.getsUpdates && !earlier.isEmpty() && random.nextInt(5) < 2) {
        Event gone = earlier.remove(random.nextInt(earlier.size()));
        batches.get(input).add(gone, now, position, Batch.TAKEN_BACK, null);
      } else {
        earlier.add(event);
        batches.get(input).add(event, now, position, Batch.ON_TIME, null);
      }
    }
    return batches;
  }

  private void run(Round round, List<Batch<Event>> batches) {
    List<Batch<?>> outputs = new ArrayList<>();
    long unfinished = 0;
    for (int task = 0; task < tasks.size(); task++) {
      List<Task.Arrival> arrivals = new ArrayList<>();
      for (Batch<Event> batch : batches) {
        Batch<Event> share =
            subject.split == null ? batch : batch.split(tasks.size(), subject.split).get(task);
        arrivals.add(new Task.Arrival(arrivals.size(), share));
      }
      Task.Result<?> result = tasks.get(task).run(round, arrivals);
      outputs.add(result.rows());
      unfinished += result.report().figures().stream().mapToLong(Report.Figure::amount).sum();
    }
    Merge.inOrder(outputs, (batch, from, to) -> note(outputs.get(batch), from, to));
    results.add("unfinished " + unfinished);
  }

  private void note(Batch<?> batch, int from, int to) {
    for (int i = from; i < to; i++) {
      results.add(batch.time(i) + " " + batch.row(i));
      rows++;
    }
  }
}
