package cqlgen.runtime.operator.window;

import static cqlgen.runtime.state.Slab.NONE;

import cqlgen.runtime.operator.Output;
import cqlgen.runtime.state.KeyTable;
import cqlgen.runtime.state.Scalar;
import cqlgen.runtime.state.State;
import java.util.Arrays;
import java.util.List;

/** Aggregates over windows on a grid. All groups close together, so they share one deadline. */
final class RangeAggregate<I, K, P extends Partial<I, P>, O> extends Aggregate<I, K, P, O> {
  private static final int FETCHED_TOGETHER = 64;

  /** Goes through groups that are sorted by key, and fetches them ahead. */
  private final class Walk {
    private final int[] all;
    private final int count;
    private int next;

    /** Null at the end. */
    private KeyTable.Handle head;

    Walk(int[] all, int count) {
      this.all = all;
      this.count = count;
      step();
    }

    private void step() {
      if (next % FETCHED_TOGETHER == 0) {
        groups.fetch(all, next, Math.min(next + FETCHED_TOGETHER, count));
      }
      head = next < count ? groups.handle(all[next]) : null;
      next++;
    }

    boolean precedes(Walk other) {
      return other.head == null || head != null && head.compareTo(other.head) < 0;
    }

    int take() {
      int group = head.id;
      step();
      return group;
    }
  }

  private final Grid grid;

  /** All the groups, sorted by key but for those that began after the last deadline. */
  private int[] live = {};

  private int sorted;

  // The next window to close: its first unit unless it is cut, and the time of its end.
  private long first;
  private long deadline;

  // The slice of the latest event, likewise.
  private long slice;
  private long sliceEnd = Long.MIN_VALUE;

  RangeAggregate(Grid grid, Aggregation<I, K, P, O> aggregation, Output<O> out) {
    super(aggregation, out);
    this.grid = grid;
  }

  /** It takes the subtotals of a {@link Combiner} as well as rows. */
  @Override
  @SuppressWarnings("unchecked") // Its senders have the same aggregation.
  public void onRow(I item, long time) {
    long start = sliceAt(time);
    int group = groupOf(item);
    if (group == NONE || groups.newestStart(group) < start) {
      group = enter(group, time, start);
    }
    if (item instanceof Combiner.Subtotal<?, ?> subtotal) {
      groups.merge(group, (P) subtotal.partial());
    } else {
      groups.add(group, item);
    }
  }

  private long sliceAt(long time) {
    if (time >= sliceEnd) {
      slice = grid.sliceAt(time);
      sliceEnd = grid.sliceEnd(time);
    }
    return slice;
  }

  @Override
  public void onLate(I row, long time, long ownTime) {
    long start = grid.sliceAt(ownTime);
    if (start < grid.cut(grid.firstAfter(time))) {
      return;
    }
    int group = enter(groupOf(row), time, start);
    if (groups.newestStart(group) == start) {
      groups.add(group, row);
    } else {
      groups.addStraggler(group, row, start);
    }
  }

  /**
   * Returns the group that was found, or a new one. Its newest slice starts no earlier than this.
   */
  private int enter(int group, long time, long start) {
    if (group == NONE) {
      return begin(time, start);
    }
    if (groups.newestStart(group) < start) {
      groups.startSlice(group, start);
    }
    return group;
  }

  private int begin(long time, long start) {
    if (groups.size() == 0) {
      schedule(grid.firstAfter(time));
    }
    int group = groups.begin(start);
    resume(group);
    return group;
  }

  @Override
  public void resume(int group) {
    if (groups.size() > live.length) {
      live = Arrays.copyOf(live, 2 * groups.size());
    }
    live[groups.size() - 1] = group;
  }

  @Override
  public boolean usesTime() {
    return true;
  }

  @Override
  public void advanceTo(long time) {
    while (deadline <= time && groups.size() > 0) {
      closeAll();
    }
  }

  private void closeAll() {
    long start = grid.startOf(grid.cut(first));
    long end = deadline;
    schedule(grid.firstAfter(end));
    long kept = grid.cut(first);
    int count = groups.size();
    Walk known = new Walk(live, sorted);
    Walk fresh = new Walk(sortedFrom(sorted, count), count - sorted);
    live = new int[count];
    sorted = 0;
    for (int i = 0; i < count; i++) {
      int group = (known.precedes(fresh) ? known : fresh).take();
      closeOnTime(group, end, start, end);
      if (dropSlices(group, kept)) {
        live[sorted++] = group;
      }
    }
    if (sorted < count / 8) {
      live = Arrays.copyOf(live, 2 * sorted);
    }
  }

  private int[] sortedFrom(int from, int to) {
    return Arrays.stream(live, from, to)
        .mapToObj(groups::handle)
        .sorted()
        .mapToInt(it -> it.id)
        .toArray();
  }

  /** Tells whether the group has any slice left. */
  private boolean dropSlices(int group, long kept) {
    boolean hasMore = true;
    while (hasMore && groups.oldestStart(group) < kept) {
      hasMore = groups.dropOldestSlice(group);
    }
    return hasMore;
  }

  /** All tasks that have groups agree on the next window to close. */
  @Override
  public List<State> state() {
    return List.of(groups, Scalar.shared(() -> groups.size() == 0 ? null : first, this::schedule));
  }

  private void schedule(long firstUnit) {
    first = firstUnit;
    deadline = grid.startOf(first + grid.size());
  }
}
