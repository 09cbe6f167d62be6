package cqlgen.runtime.round;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Decides where the rounds of the inputs that the graph connects are cut. It sees no event: it
 * sends every reader a {@link Cut}, and sends the next once each has answered with a {@link Bid}.
 * Only it moves time.
 */
public final class Clock {
  /** Where time starts. Events lie strictly between it and its negation. */
  public static final long MIN_TIME = -(1L << 62);

  /** How often a round is cut only to move time. */
  private static final long TICK_MILLIS = 250;

  /** Finding the offsets looks at every event that waits within its lateness. */
  private static final long OFFSETS_EVERY_MILLIS = 500;

  /** Enough events to make a tuple's cost vanish, and few enough to stay cached. */
  private static final int QUOTA_ALONE = 4096;

  /** Each round costs every task a wake-up. Only live inputs need many small ones under way. */
  private static final int QUOTA_FOR_FILES = 16_384;

  /** With more tasks a round costs more. */
  private static final int QUOTA_FOR_SPLIT_FILES = 2 * QUOTA_FOR_FILES;

  /** Several readers wait for each other in every round, so theirs are larger. */
  private static final int QUOTA = 8192;

  /** A round costs a reader something for each of its partitions. */
  private static final int QUOTA_FOR_PARTITION = 8;

  /** For each reader. It is enough to ride out the executors' sleeps. */
  private static final int EVENTS_IN_FLIGHT = 65_536;

  /** With fewer on their way, the tasks would wait for each other. */
  private static final int FEWEST_ROUNDS = 4;

  /** One of the inputs. */
  public record Member(Timing timing, int readers) implements Serializable {}

  private final Bids bids;
  private final boolean hasTimers;
  private final boolean hasLiveInput;
  private final int usualQuota;
  private final int mostUnsettled;

  /** Null unless the run takes checkpoints. */
  private final Cadence cadence;

  private final Patience patience = new Patience();
  private List<Boolean> hasTimes;
  private Round last;
  private long settled;
  private long cuts;
  private long askedAt;
  private boolean wasTicked;
  private boolean interrupts;
  private long offsetsDue;
  private long tickDue;

  /**
   * Whether every input is idle or has ended, and then how far stream time leads the wall clock.
   */
  private boolean silent;

  private long lead;
  private long thawedAt;

  /**
   * Takes the inputs in the order in which they win ties. Rounds are numbered on from those before
   * a restore, and no more than {@code mostRounds} are on their way.
   *
   * @param isSplit whether operators may have several tasks
   */
  public Clock(
      List<Member> inputs, Cadence cadence, long firstRound, int mostRounds, boolean isSplit) {
    this.cadence = cadence;
    bids = new Bids(inputs);
    hasTimers = inputs.stream().anyMatch(input -> input.timing().use().needsTime());
    hasLiveInput = inputs.stream().anyMatch(input -> input.timing().isLive());
    int ofFiles = isSplit ? QUOTA_FOR_SPLIT_FILES : QUOTA_FOR_FILES;
    int alone = hasLiveInput ? QUOTA_ALONE : ofFiles;
    usualQuota = bids.readers() == 1 ? alone : QUOTA;
    mostUnsettled = Math.min(mostRounds, Math.max(FEWEST_ROUNDS, EVENTS_IN_FLIGHT / usualQuota));
    hasTimes = Collections.nCopies(inputs.size(), null);
    last = new Round(firstRound - 1, MIN_TIME, Round.Flow.GOES_ON, 0, MIN_TIME);
    settled = firstRound;
  }

  /** Goes on from the saved state of one of the inputs. */
  public void resume(SavedInput saved) {
    long now = Math.max(last.mark(), saved.now());
    last = new Round(last.number(), now, Round.Flow.GOES_ON, 0, now);
    cadence.follows(saved.read() - saved.waiting());
  }

  /** Notes when the process was last found frozen. Its inputs were not silent meanwhile. */
  public void thawedAt(long wallTime) {
    silent &= wallTime <= thawedAt;
    thawedAt = wallTime;
  }

  /** Has the readers take no more records. */
  public void interrupt() {
    interrupts = true;
  }

  /** Says that a moment has passed, and tells whether a message may have been lost. */
  public boolean tick(long wallTime) {
    wasTicked = true;
    boolean awaitsRound = settled <= last.number();
    return patience.runsOut(awaitsRound ? settled : -cuts, wallTime)
        && (awaitsRound || bids.areAwaited());
  }

  /** Notes that a round has gone through the whole topology, as have all before it. */
  public void settle(long round) {
    settled = round + 1;
  }

  public void hear(Bid bid) {
    bids.add(bid);
    if (cadence != null) {
      cadence.released(bid.released());
    }
    if (bid.standing().hasTimes() != null && hasTimes.get(bid.input()) == null) {
      // Cuts that have been sent share the list.
      hasTimes = new ArrayList<>(hasTimes);
      hasTimes.set(bid.input(), bid.standing().hasTimes());
    }
  }

  /** Whether the last round has been cut. */
  public boolean isFinished() {
    return last.isLast();
  }

  /** Returns what to send the readers now, or null. */
  public Cut next(long wallTime) {
    if (bids.areAwaited() || isFinished() || last.number() + 1 - settled >= mostUnsettled) {
      return null;
    }
    if (cuts == 0 || bids.haveUnenrolled()) {
      return send(Cut.Kind.QUESTION, Frontier.START, wallTime);
    }
    if (!bids.agreeOnPartitions()) {
      return wasTicked ? send(Cut.Kind.QUESTION, Frontier.START, wallTime) : null;
    }
    if (cadence != null && cadence.takesCheckpoint()) {
      return round(Frontier.START, Round.Flow.SAVES, wallTime);
    }
    return cadence != null && cadence.room() <= 0 ? null : advance(wallTime);
  }

  private Cut advance(long wallTime) {
    Bid slowest = bids.slowest();
    silent &= slowest.bound().isEnd();
    Frontier bound = slowest.bound().isEnd() ? whenNoneHoldsBack() : slowest.bound();
    // To release a single event, a round is cut at the first thing that any reader has to do.
    Frontier at = bound.min(bids.least(quota() == 1 ? Bid::next : Bid::limit));
    if (at.isEnd()) {
      boolean isCutShort = bids.show(Bid.Sign.IS_INTERRUPTED);
      return round(at, isCutShort ? Round.Flow.INTERRUPTED : Round.Flow.ENDED, wallTime);
    }
    boolean ticks = hasTimers && at.time() > last.mark() && wallTime >= tickDue;
    // Even where a topic starts must be committed, or --start latest would skip events after a
    // crash.
    boolean tellsStart = cadence == null && offsetsDue == 0 && bids.show(Bid.Sign.HAS_OFFSETS);
    if (bids.least(Bid::next).compareTo(at) <= 0 || ticks || tellsStart) {
      return round(at, Round.Flow.GOES_ON, wallTime);
    }
    return whenHeldBack(slowest.stop(), at, wallTime);
  }

  /**
   * Every input has ended or is idle. While some are only idle, time goes at the wall clock's pace.
   */
  private Frontier whenNoneHoldsBack() {
    if (!bids.show(Bid.Sign.GOES_ON)) {
      return Frontier.END;
    }
    long furthest = Math.max(last.mark(), bids.greatest(Bid.Standing::furthest));
    if (furthest == MIN_TIME) {
      return new Frontier(furthest, Frontier.AFTER_ALL);
    }
    // The bids vouch for silence only up to the moment at which they were asked for.
    lead = silent ? Math.max(lead, furthest - askedAt) : furthest - askedAt;
    silent = askedAt >= thawedAt;
    return new Frontier(askedAt + lead, Frontier.AFTER_ALL);
  }

  private Cut whenHeldBack(Bid.Stop stop, Frontier at, long wallTime) {
    if (stop == Bid.Stop.TAIL || stop == Bid.Stop.END) {
      // A live input cannot be read again, so with one of those only the very end will do.
      boolean canGoBack = stop == Bid.Stop.END ? bids.openPartitions() == 1 : !hasLiveInput;
      return canGoBack && cadence.takesCheckpointBeforeEnd()
          ? round(Frontier.START, Round.Flow.SAVES_BEFORE_END, wallTime)
          : send(Cut.Kind.LEAVE, at, wallTime);
    }
    if (stop == Bid.Stop.TURN) {
      return send(Cut.Kind.QUESTION, at, wallTime);
    }
    if (bids.show(Bid.Sign.IS_INTERRUPTED) && !bids.show(Bid.Sign.EXPECTS_MORE)) {
      return round(at, Round.Flow.INTERRUPTED, wallTime);
    }
    if (!wasTicked) {
      return null;
    }
    boolean resultsWait = bids.show(Bid.Sign.HAS_EVENTS) || hasTimers && last.mark() > MIN_TIME;
    return send(resultsWait ? Cut.Kind.REMINDER : Cut.Kind.QUESTION, at, wallTime);
  }

  private Cut round(Frontier at, Round.Flow flow, long wallTime) {
    long reached =
        Math.max(last.mark(), at.isEnd() ? bids.greatest(Bid.Standing::latest) : at.time());
    long number = last.number() + 1;
    last =
        new Round(
            number, flow == Round.Flow.ENDED ? Long.MAX_VALUE : reached, flow, number, reached);
    tickDue = wallTime + TICK_MILLIS;
    if (!last.saves() && wallTime < offsetsDue) {
      return send(Cut.Kind.ROUND, at, wallTime);
    }
    offsetsDue = wallTime + OFFSETS_EVERY_MILLIS;
    return send(Cut.Kind.ROUND_WITH_OFFSETS, at, wallTime);
  }

  /** A round may have a few quotas of each reader, and a rehearsal's must stay within its room. */
  private int quota() {
    long quota = usualQuota;
    if (cuts > 0) {
      quota = Math.max(quota, QUOTA_FOR_PARTITION * bids.greatest(Bid.Standing::open));
    }
    long room = cadence == null ? Long.MAX_VALUE : cadence.room();
    return (int) Math.max(1, Math.min(quota, room / (3L * bids.readers())));
  }

  private Cut send(Cut.Kind kind, Frontier at, long wallTime) {
    int quota = quota();
    List<List<String>> enrols = cuts > 0 && bids.haveUnenrolled() ? bids.unenrolled() : List.of();
    cuts++;
    askedAt = wallTime;
    wasTicked = false;
    if (!isFinished()) {
      bids.awaitAll();
    }
    return new Cut(kind, last, at, wallTime, settled, quota, interrupts, hasTimes, enrols);
  }
}
