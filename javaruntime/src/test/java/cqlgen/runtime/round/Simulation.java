package cqlgen.runtime.round;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import cqlgen.runtime.format.Column;
import cqlgen.runtime.format.Schema;
import cqlgen.runtime.state.Codec;
import cqlgen.runtime.state.Saved;
import cqlgen.runtime.state.StateWriter;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Predicate;

/**
 * A clock and its readers on a network that delays and loses messages. A loss or a restart sends
 * all back to the last checkpoint, with other numbers of readers.
 */
final class Simulation {
  private static final Schema<String> ROWS =
      new Schema<>(List.of(Column.varchar("row")), in -> in.text(0), (row, out) -> out.text(row));
  private static final Filing<String> FILING =
      new Filing<>(ROWS, Filing.FILE, "", "UTF-8", "f", List.of(), List.of());
  private static final int MOST_STEPS = 1_000_000;
  private static final int TICK_MILLIS = 100;

  /** The times of each partition's records. With {@code fallsIdle}, they never end. */
  record Input(String name, Timing timing, long[][] partitions, boolean fallsIdle) {}

  /** Keeps the order of its messages, and shows a loss by their numbers. */
  private final class Channel {
    private record Message(long serial, Runnable delivery) {}

    private final ArrayDeque<Message> queue = new ArrayDeque<>();
    private long sent;
    private long expected;

    Channel() {
      channels.add(this);
    }

    void send(Runnable delivery) {
      Message message = new Message(sent++, delivery);
      if (!happens(faultOdds)) {
        queue.add(message);
      }
    }

    void deliver() {
      Message message = queue.poll();
      if (message != null && message.serial != expected++) {
        losses++;
        begin();
      } else if (message != null) {
        message.delivery.run();
      }
    }
  }

  /** Gives records in pieces of any size, after any wait. */
  private final class Moody extends Tape {
    private final Input input;
    private final int[] next;

    Moody(Input input, SavedInput saved) {
      this.input = input;
      next = new int[input.partitions.length];
      for (int i = 0; i < next.length; i++) {
        partitions.add(new Segment.Partition(i, input.name + i, -1, false));
        Bookmark bookmark = saved == null ? null : saved.progress().get(i).bookmark();
        next[i] = bookmark == null ? 0 : (int) bookmark.ordinal();
      }
    }

    @Override
    public Segment<String> poll(int partition) {
      long[] times = input.partitions[partition];
      int from = next[partition];
      if (from == times.length) {
        return Segment.empty(
            partitions.get(partition), input.fallsIdle ? Segment.State.IDLE : Segment.State.ENDED);
      }
      if (happens(4)) {
        List<Segment.State> lulls =
            List.of(
                Segment.State.BUSY,
                Segment.State.BEHIND,
                input.fallsIdle ? Segment.State.IDLE : Segment.State.FLOWING);
        return Segment.empty(partitions.get(partition), lulls.get(random.nextInt(lulls.size())));
      }
      next[partition] = Math.min(times.length, from + 1 + random.nextInt(9));
      return segment(partitions.get(partition), times, from, next[partition]);
    }

    @Override
    public Segment<String> preview(int partition) {
      long[] times = input.partitions[partition];
      return input.timing.isLive() || happens(2)
          ? null
          : segment(partitions.get(partition), times, 0, Math.min(times.length, random.nextInt(9)));
    }
  }

  /** A reader, and its channels from the clock, back to it, and to those who take its events. */
  private final class Worker {
    final Reader<String> reader;
    final Channel cuts = new Channel();
    final Channel bids = new Channel();
    final Channel rows = new Channel();
    final ArrayDeque<Task.Result<String>> arrived = new ArrayDeque<>();

    Worker(Input input, Seat seat, SavedInput saved) {
      Source<String> source =
          new Source<>(input.name, input.timing, faultOdds == 0 ? null : FILING);
      reader = new Reader<>(source, seat, new Moody(input, saved), notice -> {});
      if (saved != null) {
        reader.resume(saved);
      }
    }

    void obey(Cut cut) {
      if (cut.isRound()) {
        Task.Result<String> result = reader.release(cut);
        for (int i = 0; i < result.rows().size(); i++) {
          assertEquals(
              result.rows().row(i),
              reader.causeOf(cut.round().number(), result.rows().position(i)).text());
        }
        rows.send(
            () -> {
              arrived.add(result);
              completeRounds();
            });
      }
      if (cut.goesOn()) {
        Bid bid = sent(Bid.CODEC, assertDoesNotThrow(() -> reader.bid(cut, wallTime)));
        bids.send(() -> clock.hear(bid));
        reader.readAhead(wallTime);
      }
    }
  }

  /** Each event and reject in its turn. */
  final List<String> log = new ArrayList<>();

  final List<String> advice = new ArrayList<>();
  long read;
  int losses;

  private final List<Input> inputs;
  private final Random random;
  private final int faultOdds;
  private final List<Channel> channels = new ArrayList<>();
  private final List<Worker> workers = new ArrayList<>();
  private final Map<String, SavedInput> checkpoint = new HashMap<>();
  private int loggedAtCheckpoint;
  private long nextRound;
  private Cadence cadence;
  private long requests;
  private Clock clock;
  private Channel settlements;
  private long wallTime = 1;
  private long mark;
  private boolean hasEnded;

  /** One message in {@code faultOdds} is lost. With 0, none is, and there are no checkpoints. */
  Simulation(List<Input> inputs, Random random, int faultOdds) {
    this.inputs = inputs;
    this.random = random;
    this.faultOdds = faultOdds;
    begin();
  }

  private boolean happens(int odds) {
    return odds > 0 && random.nextInt(odds) == 0;
  }

  private static <M> M sent(Codec<M> codec, M message) {
    return codec.decode(codec.encode(message, new StateWriter()));
  }

  private void begin() {
    channels.clear();
    workers.clear();
    log.subList(loggedAtCheckpoint, log.size()).clear();
    List<Clock.Member> members = new ArrayList<>();
    for (Input input : inputs) {
      int readers = 1 + random.nextInt(input.partitions.length);
      for (int reader = 0; reader < readers; reader++) {
        Seat seat = new Seat(members.size(), inputs.size(), reader, readers);
        workers.add(new Worker(input, seat, checkpoint.get(input.name)));
      }
      members.add(new Clock.Member(input.timing, readers));
    }
    cadence = faultOdds == 0 ? null : new Cadence(false, happens(2));
    requests = 0;
    clock = new Clock(members, cadence, nextRound, 1 + random.nextInt(4), false);
    checkpoint.values().forEach(clock::resume);
    mark = checkpoint.values().stream().mapToLong(SavedInput::now).max().orElse(Clock.MIN_TIME);
    settlements = new Channel();
  }

  /** Goes on until the inputs have ended, or there is a reason to stop. */
  Simulation runUntil(Predicate<Simulation> isDone) {
    for (int steps = 0; !hasEnded && !isDone.test(this); steps++) {
      assertTrue(steps < MOST_STEPS, "the protocol is stuck");
      if (happens(20 * faultOdds)) {
        begin();
      } else if (happens(10)) {
        tick();
      } else {
        channels.get(random.nextInt(channels.size())).deliver();
      }
      conduct();
    }
    return this;
  }

  private void tick() {
    wallTime += TICK_MILLIS;
    if (clock.tick(wallTime)) {
      channels.forEach(channel -> channel.send(() -> {}));
    }
    if (cadence != null && happens(20)) {
      requests++;
      cadence.requested(requests);
    }
  }

  /** Small quotas give a few records all the cases of many. */
  private void conduct() {
    Cut cut = clock.next(wallTime);
    if (cut != null) {
      int quota = 1 + random.nextInt(20);
      Cut small =
          new Cut(
              cut.kind(),
              cut.round(),
              cut.at(),
              cut.wallTime(),
              cut.settled(),
              quota,
              false,
              cut.hasTimes(),
              cut.enrols());
      workers.forEach(worker -> worker.cuts.send(() -> worker.obey(sent(Cut.CODEC, small))));
    }
  }

  private void completeRounds() {
    if (workers.stream().anyMatch(worker -> worker.arrived.isEmpty())) {
      return;
    }
    List<Task.Result<String>> results =
        workers.stream().map(worker -> worker.arrived.remove()).toList();
    List<Report> reports =
        results.stream().map(result -> sent(Report.CODEC, result.report())).toList();
    Round round = results.get(0).round();
    List<Batch<?>> batches = new ArrayList<>();
    results.forEach(result -> batches.add(result.rows()));
    reports.forEach(report -> batches.add(report.rejects()));
    Merge.inOrder(batches, (number, from, to) -> note(batches.get(number), from, to, round));
    mark = round.mark();
    hasEnded = round.isLast();
    inputs.forEach(input -> gather(input, round, reports));
    settlements.send(() -> clock.settle(round.number()));
  }

  private void note(Batch<?> batch, int from, int to, Round round) {
    for (int i = from; i < to; i++) {
      assertTrue(
          batch.time(i) >= mark && batch.time(i) <= round.mark(), "an event is outside its round");
      log.add(
          batch.row(i) instanceof Reject reject
              ? describe(reject.kind() + " " + reject.cause().text(), batch.time(i), Batch.ON_TIME)
              : describe((String) batch.row(i), batch.time(i), batch.lateAt(i)));
    }
  }

  static String describe(String what, long time, long lateAt) {
    return what + "@" + time + (lateAt == Batch.ON_TIME ? "" : "/" + lateAt);
  }

  private void gather(Input input, Round round, List<Report> reports) {
    if (round.isLast()) {
      LateEvents late = new LateEvents(input.name, input.timing);
      for (Report report : reports) {
        if (report.tally().stream().equals(input.name)) {
          read += report.tally().read();
          late.add(report.tally().lateEvents());
        }
      }
      advice.addAll(late.advice());
    } else if (round.saves()) {
      List<Saved> parts =
          reports.stream()
              .flatMap(report -> report.saved().stream())
              .filter(part -> part.name().equals(input.name))
              .toList();
      checkpoint.put(input.name, SavedInput.of(SavedInput.join(parts)));
      loggedAtCheckpoint = log.size();
      nextRound = round.number() + 1;
    }
  }
}
