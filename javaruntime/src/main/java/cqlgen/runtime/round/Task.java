package cqlgen.runtime.round;

import cqlgen.runtime.operator.Operator;
import cqlgen.runtime.operator.Output;
import cqlgen.runtime.operator.Receiver;
import cqlgen.runtime.operator.Rewrite;
import cqlgen.runtime.state.Holds;
import cqlgen.runtime.state.State;
import cqlgen.runtime.value.Overflow;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Runs an operator round by round, and stamps its results. */
public final class Task<O> implements Output<O> {
  /** Where an operator's query starts, such as {@code bills.cql:9}, and the stream it writes. */
  public record Query(String place, String into) implements Serializable {}

  /** A batch, and which of the operator's inputs it is for. */
  public record Arrival(int input, Batch<?> batch) {}

  /** What a task sends on for a round. */
  public record Result<O>(Round round, Batch<O> rows, Report report) {}

  private record Touch(byte[] path) implements Cause {}

  /** Few enough rows that what is fetched for them is still cached when they come. */
  static final int LOOKAHEAD = 128;

  private static final ThreadLocal<Task<?>> RUNNING = new ThreadLocal<>();

  private final int rank;
  private final Query query;
  private final Operator operator;
  private final List<Receiver<?>> inputs;
  private final boolean usesTime;
  private final boolean hasTimers;
  private final boolean keepsLate;
  private final boolean multiplies;

  private Holds holds = new Holds();
  private long since;
  private long roundNumber;
  private Batch<O> rows;
  private Batch<Reject> rejects;

  // The stamp of the event or timer being handled, and how many results it has had.
  private long time;
  private long position;
  private long lateAt;
  private byte[] path;
  private int results;
  private boolean isUnsettled;

  /** The rank orders timers that are due together. Upstream operators have lower ones. */
  public Task(int rank, Query query, Function<Output<O>, Operator> opener) {
    this.rank = rank;
    this.query = query;
    this.operator = opener.apply(this);
    this.inputs = operator.inputs();
    this.usesTime = operator.usesTime();
    this.hasTimers = operator.hasTimers();
    this.keepsLate = operator.keepsLate();
    this.multiplies = operator.multiplies();
  }

  /** The stream time of the event or timer that this thread is handling. */
  public static long eventTime() {
    return RUNNING.get().time;
  }

  /** Handles the batches from all the upstream tasks, and the timers due by the round's mark. */
  public Result<O> run(Round round, List<Arrival> arrivals) {
    List<Batch<Object>> batches = byInput(arrivals);
    Round outgoing = round.dependingOn(holds.oldest());
    RUNNING.set(this);
    since = round.since();
    roundNumber = round.number();
    rejects = new Batch<>(0);
    if (round.flow() == Round.Flow.ENDED) {
      operator.inputsEndAt(round.reached());
    }
    if (operator instanceof Rewrite<?, ?> rewrite) {
      rows = rewrite(rewrite, batches.get(0));
    } else {
      rows = new Batch<>(keepsLate && inputs.size() == 1 ? batches.get(0).size() : 0);
      Merge.inOrder(
          batches, (batch, from, to) -> push(inputs.get(batch), batches.get(batch), from, to));
    }
    endStep();
    operator.advanceTo(round.mark());
    endStep();
    long unfinished = round.flow() == Round.Flow.ENDED ? operator.unfinished() : 0;
    Report report = Report.ofOperator(rejects, holds.oldest(), query.into(), unfinished);
    if (round.isLast()) {
      report =
          report.with(
              new Report.Figure(
                  query.into(), Report.Measure.EMPTY_REPLIES, operator.emptyReplies()));
    }
    return new Result<>(outgoing, rows, report);
  }

  /** One batch for each input, so that an operator can look ahead across its senders. */
  @SuppressWarnings("unchecked") // They are only read.
  private List<Batch<Object>> byInput(List<Arrival> arrivals) {
    List<Batch<Object>> merged = new ArrayList<>(inputs.size());
    for (int input = 0; input < inputs.size(); input++) {
      List<Batch<Object>> parts = new ArrayList<>();
      for (Arrival arrival : arrivals) {
        if (arrival.input() == input) {
          parts.add((Batch<Object>) arrival.batch());
        }
      }
      merged.add(Batch.merged(parts));
    }
    return merged;
  }

  /** All that the operator remembers. */
  public List<State> state() {
    return operator.state();
  }

  /**
   * Takes over, before the first round, the keys that are routed to task {@code index} of {@code
   * count}.
   *
   * @param parts what each of the operator's tasks saved, however many they were
   */
  public void restore(List<byte[]> parts, int index, int count) {
    RUNNING.set(this);
    if (!State.restoreAll(operator.state(), parts, key -> Batch.partOf(key, count) == index)) {
      throw new IllegalStateException("the saved state of " + query.into() + " does not fit it");
    }
    // What a checkpoint has need not be read again, so it holds back no input.
    holds = new Holds();
  }

  @SuppressWarnings("unchecked") // The topology was wired with matching types.
  private <T> Batch<O> rewrite(Rewrite<T, ?> rewrite, Batch<?> untyped) {
    Batch<T> batch = (Batch<T>) untyped;
    Object[] results = new Object[batch.size()];
    int count = 0;
    for (int i = 0; i < results.length; i++) {
      time = batch.time(i);
      try {
        results[i] = rewrite.result().of(batch.row(i));
        count += results[i] == null ? 0 : 1;
      } catch (Overflow overflow) {
        position = batch.position(i);
        lateAt = batch.lateAt(i);
        path = batch.path(i);
        overflow(overflow.getMessage());
      }
    }
    return batch.withRows(results, count);
  }

  @SuppressWarnings("unchecked") // The topology was wired with matching types.
  private <T> void push(Receiver<T> input, Batch<?> untyped, int from, int to) {
    Batch<T> batch = (Batch<T>) untyped;
    for (int start = from; start < to; start += LOOKAHEAD) {
      int end = Math.min(start + LOOKAHEAD, to);
      input.expect(batch::row, start, end);
      pushEach(input, batch, start, end);
    }
  }

  private <T> void pushEach(Receiver<T> input, Batch<T> batch, int from, int to) {
    for (int i = from; i < to; i++) {
      long ownTime = batch.lateAt(i);
      if (usesTime && ownTime == Clock.MIN_TIME) {
        continue;
      }
      if (isUnsettled && (batch.time(i) != time || batch.position(i) != position)) {
        endStep();
      }
      if (hasTimers) {
        operator.advanceTo(batch.time(i));
      }
      time = batch.time(i);
      position = batch.position(i);
      lateAt = keepsLate || ownTime == Batch.TAKEN_BACK ? ownTime : Batch.ON_TIME;
      path = batch.path(i);
      results = 0;
      try {
        if (usesTime && ownTime != Batch.ON_TIME) {
          input.onLate(batch.row(i), time, ownTime);
        } else {
          input.onRow(batch.row(i), time);
        }
      } catch (Overflow overflow) {
        overflow(overflow.getMessage());
      }
    }
  }

  @Override
  public void emit(O row) {
    rows.add(row, time, position, lateAt, nextPath());
  }

  @Override
  public boolean takesBack() {
    return lateAt == Batch.TAKEN_BACK;
  }

  @Override
  public void takeBack(boolean isTakenBack) {
    lateAt = isTakenBack ? Batch.TAKEN_BACK : Batch.ON_TIME;
  }

  @Override
  public Cause unsettle() {
    isUnsettled = true;
    return new Touch(path);
  }

  private void endStep() {
    if (isUnsettled) {
      isUnsettled = false;
      operator.settle();
    }
  }

  @Override
  public void settle(Cause cause) {
    lateAt = Batch.ON_TIME;
    path = Path.ofSettling(rank, ((Touch) cause).path);
    results = 0;
  }

  @Override
  public void overflow(String detail) {
    if (!takesBack()) {
      reject(Reject.Kind.OVERFLOW, "overflow in the query at " + query.place() + ": " + detail);
    }
  }

  @Override
  public void malformed(String reason) {
    reject(Reject.Kind.MALFORMED, reason);
  }

  private void reject(Reject.Kind kind, String reason) {
    rejects.add(
        new Reject(query.into(), kind, reason, null), time, position, Batch.ON_TIME, nextPath());
  }

  private byte[] nextPath() {
    return multiplies ? Path.append(path, results++) : path;
  }

  @Override
  public void timer(long deadline, byte[] sortableKey) {
    time = deadline - 1;
    position = Positions.TIMER;
    lateAt = Batch.ON_TIME;
    path = Path.ofTimer(rank, sortableKey);
    results = 0;
  }

  @Override
  public byte[] arrival() {
    return Path.ofArrival(roundNumber, position, path);
  }

  @Override
  public Holds.Hold hold() {
    return holds.take(since);
  }
}
