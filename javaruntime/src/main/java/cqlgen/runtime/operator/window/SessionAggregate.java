package cqlgen.runtime.operator.window;

import static cqlgen.runtime.state.Slab.NONE;

import cqlgen.runtime.operator.Output;
import cqlgen.runtime.state.KeyTable.Handle;
import cqlgen.runtime.state.Sparse;
import cqlgen.runtime.state.State;
import cqlgen.runtime.state.StateReader;
import cqlgen.runtime.state.StateWriter;
import cqlgen.runtime.state.Timers;
import java.util.List;

/** Aggregates each group's events until it has had none for the length of the gap. */
final class SessionAggregate<I, K, P extends Partial<I, P>, O> extends Aggregate<I, K, P, O> {
  private static final class Session {
    final Timers.Timer<Handle> end;

    /** Late events can move it ahead of the start of the group's slice. */
    long since;

    Session(Handle group, long since) {
      end = new Timers.Timer<>(group);
      this.since = since;
    }
  }

  private final long gap;

  /** How long after its end a session closes. It is 1 if sessions merge, and otherwise 0. */
  private final long grace;

  private final Sparse<Session> sessions = new Sparse<>();
  private final Timers<Handle> ends = new Timers<>(Handle::compareTo, this::end);

  SessionAggregate(long gap, boolean merges, Aggregation<I, K, P, O> aggregation, Output<O> out) {
    super(aggregation, out);
    this.gap = gap;
    this.grace = merges ? 1 : 0;
    ends.changing(group -> groups.changing(group.id));
  }

  @Override
  public void onRow(I row, long time) {
    int group = groupOf(row);
    add(group == NONE ? begin(time) : group, row, time + gap);
  }

  private int begin(long time) {
    int group = groups.begin(time);
    sessions.put(group, new Session(groups.handle(group), time));
    return group;
  }

  private void add(int group, I row, long end) {
    groups.add(group, row);
    ends.set(sessions.get(group).end, end + grace);
  }

  @Override
  public void onLate(I row, long time, long ownTime) {
    int group = groupOf(row);
    Session session = sessions.get(group);
    long end = group == NONE ? Long.MIN_VALUE : session.end.deadline() - grace;
    if (grace == 0 || !joinsLate(ownTime + gap, time, group == NONE ? time : session.since, end)) {
      return;
    }
    if (group == NONE) {
      add(begin(ownTime), row, ownTime + gap);
    } else {
      add(group, row, Math.max(end, ownTime + gap));
      session.since = Math.min(session.since, ownTime);
    }
  }

  /** Whether a late event counts, given the end of its own window and the bounds of its key's. */
  static boolean joinsLate(long ownEnd, long now, long start, long end) {
    return ownEnd > now || ownEnd >= start && end > now;
  }

  @Override
  public boolean usesTime() {
    return true;
  }

  @Override
  public void advanceTo(long time) {
    ends.advanceTo(time);
  }

  private void end(Handle group, long deadline) {
    closeOnTime(group.id, deadline, sessions.get(group.id).since, deadline - grace);
    groups.dropOldestSlice(group.id);
  }

  @Override
  public List<State> state() {
    return List.of(groups, ends);
  }

  @Override
  public void save(int group, StateWriter state) {
    Session session = sessions.get(group);
    session.end.save(state);
    if (grace > 0) {
      state.number(session.since);
    }
  }

  @Override
  public void restore(int group, StateReader state) {
    Session session = new Session(groups.handle(group), groups.oldestStart(group));
    session.end.restore(state);
    if (grace > 0) {
      session.since = state.number();
    }
    sessions.put(group, session);
  }

  @Override
  public void resume(int group) {
    ends.resume(sessions.get(group).end);
  }

  @Override
  public void forget(int group) {
    sessions.take(group);
  }
}
