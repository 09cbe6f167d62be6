package cqlgen.runtime.round;

import cqlgen.runtime.operator.window.Combiner;

/**
 * Adds up one task's rows for a window on a grid. It keeps the subtotals from round to round, until
 * the window needs them or tasks save their state.
 */
public final class Subtotals<I> {
  /** More would not stay cached, and to add up a row would then cost more than to send it. */
  private static final int MOST_KEYS = 4096;

  /** Combining is worth its cost where it saves one row in so many. */
  private static final int WORTHWHILE = 8;

  // A subtotal counts as so many rows, and the tally of a step as so many more.
  private static final long SUBTOTAL_COST = 2;
  private static final long TALLY_COST = 32;

  /** It is judged by no fewer rows than this. */
  private static final int TRIAL = 8192;

  // After a trial that has failed it is left out for so many rows, and after each next for more.
  private static final int SHORTEST_REST = 1 << 19;
  private static final int LONGEST_REST = 1 << 22;

  private final Combiner<I, ?, ?> combiner;

  /** Null while there are no subtotals. */
  private Combiner<I, ?, ?>.Tally tally;

  // Since it was last judged.
  private long taken;
  private long sent;

  private long resting;
  private long nextRest = SHORTEST_REST;

  public Subtotals(Combiner<I, ?, ?> combiner) {
    this.combiner = combiner;
  }

  /** Returns what takes the place of a round's rows: some of them, and subtotals. */
  public Batch<Object> combine(Round round, Batch<I> rows) {
    if (resting > 0) {
      resting -= rows.size();
      return rows.untyped();
    }
    Batch<Object> fewer = new Batch<>(0);
    int next = 0;
    while (next < rows.size()) {
      if (tally != null && (rows.time(next) >= tally.until || tally.keyCount() >= MOST_KEYS)) {
        drain(rows.time(next), fewer);
      }
      next = resting > 0 ? passOn(rows, next, fewer) : take(rows, next, fewer);
    }
    if (tally != null && (round.mark() >= tally.until || round.saves())) {
      drain(round.mark(), fewer);
    }
    return fewer;
  }

  /** Takes a few rows of one tally, and returns where they end. */
  private int take(Batch<I> rows, int from, Batch<Object> fewer) {
    if (tally == null) {
      tally = combiner.tallyFrom(rows.time(from));
    }
    int to = Math.min(from + Task.LOOKAHEAD, rows.size());
    while (to > from + 1 && rows.time(to - 1) >= tally.until) {
      to--;
    }
    tally.expect(rows::row, from, to);
    for (int i = from; i < to; i++) {
      if (rows.isLate(i) || !tally.absorbs(i - from, rows.row(i))) {
        fewer.addInPlaceOf(rows.row(i), rows, i);
        sent++;
      }
    }
    taken += to - from;
    return to;
  }

  private static int passOn(Batch<?> rows, int from, Batch<Object> fewer) {
    for (int i = from; i < rows.size(); i++) {
      fewer.addInPlaceOf(rows.row(i), rows, i);
    }
    return rows.size();
  }

  /**
   * The subtotals get the last time that their step has reached. Their order among the events of
   * that time cannot show.
   */
  private void drain(long now, Batch<Object> fewer) {
    long time = Math.min(now, tally.until - 1);
    int before = fewer.size();
    tally.drain(subtotal -> fewer.add(subtotal, time, 0, Batch.ON_TIME, null));
    tally = null;
    sent += TALLY_COST + SUBTOTAL_COST * (fewer.size() - before);
    if (taken >= TRIAL) {
      judge();
    }
  }

  private void judge() {
    boolean pays = (taken - sent) * WORTHWHILE >= taken;
    resting = pays ? 0 : nextRest;
    nextRest = pays ? SHORTEST_REST : Math.min(2 * nextRest, LONGEST_REST);
    taken = 0;
    sent = 0;
  }
}
