package cqlgen.runtime.operator;

import cqlgen.runtime.operator.Automaton.Sequence;
import cqlgen.runtime.operator.Automaton.Stage;
import cqlgen.runtime.operator.Match.Owner;
import cqlgen.runtime.operator.Match.Start;
import cqlgen.runtime.operator.Match.Wait;
import cqlgen.runtime.value.Overflow;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Moves the partial matches of a {@link Pattern} from stage to stage. */
final class Matches<K, M, O> {
  /** One for each step. */
  final List<Waits<K, M>> waits = new ArrayList<>();

  /** Oldest first. */
  final Set<Start<K, M>> starts = new LinkedHashSet<>();

  /** When the waits that are now opened begin. */
  long now;

  /** The key by which the event being handled was routed. */
  Object route;

  /** No later than the next deadline. */
  long deadline = Long.MAX_VALUE;

  /** Numbers the next wait. */
  long serial;

  private final Automaton<K, M, O> automaton;
  private final Output<O> out;
  private final boolean isSequence;
  private final int stepCount;

  Matches(Automaton<K, M, O> automaton, Output<O> out) {
    this.automaton = automaton;
    this.out = out;
    this.isSequence = automaton.adjacency != Sequence.NONE;
    this.stepCount = automaton.steps.size();
    automaton.steps.forEach(step -> waits.add(new Waits<>(step, automaton.partitioned)));
  }

  /** Opens the first stage for a match that has no event. */
  void addEmpty(Owner<K, M> owner) {
    owner.empty = create(owner, automaton.empty.make());
    open(owner.empty, 0);
  }

  /** Gives a sequence a match at its first stage, and if that is optional, one past it. */
  void tryAgain(Owner<K, M> owner) {
    Stage<M> first = automaton.stages.get(0);
    Match<K, M> match = create(owner, automaton.empty.make());
    for (int step = 0; step < first.end; step++) {
      await(match, step, 0);
    }
    if (first.min == 0) {
      Match<K, M> past = create(owner, automaton.empty.make());
      open(past, 1);
      settle(past);
    }
  }

  private Match<K, M> create(Owner<K, M> owner, M slots) {
    Match<K, M> match = new Match<>(owner, slots, stepCount);
    owner.live++;
    if (isSequence) {
      owner.matches.add(match);
    }
    return match;
  }

  /** Frees a match that waits nowhere. */
  void settle(Match<K, M> match) {
    if (match.waitsAt(0, stepCount)) {
      return;
    }
    match.changed();
    match.owner.live--;
    match.owner.matches.remove(match);
    Start<K, M> start = match.start;
    if (start != null && start.matches.remove(match) && start.matches.isEmpty()) {
      starts.remove(start);
      start.hold.release();
    }
  }

  void drop(Match<K, M> match) {
    close(match, 0, stepCount);
    settle(match);
  }

  /** Moves a match whose slots have been filled from an event. */
  void take(Wait<K, M> wait) {
    Match<K, M> match = wait.match;
    Stage<M> stage = automaton.stages.get(wait.stage);
    noteEvent(match, wait.stage);
    close(match, 0, stage.first);
    if (isSequence) {
      match.front = wait.stage;
      close(match, stage.end, stepCount);
    }
    boolean isPair = stage.end - stage.first > 1;
    if (isPair) {
      meet(wait);
    } else if (match.taken == stage.max) {
      close(match, stage.first, stage.end);
    }
    if (isTaken(match.owner, wait.stage, match)) {
      close(match, stage.first, stage.end);
    }
    for (Wait<K, M> other : match.waits) {
      if (other != null) {
        waits.get(other.step).refile(other);
      }
    }
    if (!isPair && (match.taken == stage.min || isSequence && match.taken > stage.min)) {
      complete(match, wait.stage);
    }
  }

  private void noteEvent(Match<K, M> match, int at) {
    if (match.start == null) {
      match.start = new Start<>(at, now, route, out.hold());
      match.start.matches.add(match);
      starts.add(match.start);
      if (automaton.longestLife > 0) {
        deadline = Math.min(deadline, now + automaton.longestLife);
      }
    }
    match.taken = match.takenAt(at) + 1;
    match.lastStage = at;
    match.movedAt = match.owner.events;
    match.changed();
  }

  /** Ends a wait at one step of a pair, or at a lone absence. */
  void meet(Wait<K, M> wait) {
    Match<K, M> match = wait.match;
    Stage<M> stage = automaton.stages.get(wait.stage);
    close(match, wait.step, wait.step + 1);
    boolean lacking = false;
    for (int i = stage.first; i < stage.end; i++) {
      Step<?, M> step = automaton.steps.get(i);
      lacking |= match.waitsAt(i, i + 1) && (step.absence == null || step.duration > 0);
    }
    if (match.spoiled) {
      abandon(match, stage.afterFailure);
    } else if (stage.either || !lacking) {
      match.movedAt = match.owner.events;
      close(match, 0, stepCount);
      complete(match, wait.stage);
    }
  }

  /** Handles an event that an absence forbids. */
  void intrude(Wait<K, M> wait, Step.Absence absence) {
    Match<K, M> match = wait.match;
    Stage<M> stage = automaton.stages.get(wait.stage);
    close(match, wait.step, wait.step + 1);
    match.changed();
    if (absence == Step.Absence.RESTARTS) {
      await(match, wait.step, wait.stage);
    } else if (absence == Step.Absence.SPOILS) {
      match.spoiled = true;
    } else if (absence == Step.Absence.FAILS || !match.waitsAt(stage.first, stage.end)) {
      abandon(match, stage.afterFailure);
    }
  }

  /** Ends a match of a sequence that an event has not moved, unless it is spared. */
  void passOver(Match<K, M> match) {
    Stage<M> stage = automaton.stages.get(match.front);
    if (stage.afterFailure != 0) {
      return;
    }
    boolean isTimed = false;
    for (int i = stage.first; i < stage.end; i++) {
      isTimed |= match.waitsAt(i, i + 1) && automaton.steps.get(i).duration > 0;
    }
    close(match, 0, isTimed && match.movedAt == match.owner.events - 1 ? stage.first : stepCount);
    settle(match);
  }

  void expire(Match<K, M> match) {
    int rearm = automaton.stages.get(match.front).afterExpiry;
    abandon(match, match.start.stage < rearm - 1 ? 0 : rearm);
    settle(match);
  }

  /** Whether a stage of a sequence has admitted another match since the last event began. */
  boolean isTaken(Owner<K, M> owner, int at, Match<K, M> except) {
    Stage<M> stage = automaton.stages.get(at);
    for (Match<K, M> match : owner.matches) {
      if (!match.equals(except)
          && match.movedAt == owner.events
          && match.waitsAt(stage.first, stage.end)) {
        return true;
      }
    }
    return false;
  }

  private void abandon(Match<K, M> match, int rearm) {
    close(match, 0, stepCount);
    rearm(match, rearm);
  }

  private void open(Match<K, M> match, int at) {
    Stage<M> stage = automaton.stages.get(at);
    match.front = at;
    if (!isTaken(match.owner, at, match)) {
      if (automaton.steps.get(stage.first).duration > 0) {
        displace(match.owner, stage);
      }
      for (int step = stage.first; step < stage.end; step++) {
        await(match, step, at);
      }
    }
    if (stage.min == 0) {
      complete(match, at);
    }
  }

  /** Ends the waits that a sequence has spared at a stage. */
  private void displace(Owner<K, M> owner, Stage<M> stage) {
    for (Match<K, M> match : List.copyOf(owner.matches)) {
      if (match.waitsAt(stage.first, stage.end)) {
        close(match, stage.first, stage.end);
        settle(match);
      }
    }
  }

  private void complete(Match<K, M> match, int at) {
    if (at + 1 < automaton.stages.size()) {
      open(match, at + 1);
    } else {
      close(match, 0, stepCount);
      try {
        out.emit(automaton.items.of(new Automaton.Instance<>(match.owner.key), match.slots));
      } catch (Overflow overflow) {
        out.overflow(overflow.getMessage());
      }
    }
    rearm(match, automaton.stages.get(at).rearm);
  }

  /** Takes the number of a stage, which counts from 1. */
  private void rearm(Match<K, M> match, int number) {
    if (number == 0) {
      return;
    }
    int at = number - 1;
    Expression<M, M> keep = automaton.stages.get(at).keep;
    Match<K, M> fresh =
        create(match.owner, keep == null ? automaton.empty.make() : keep.of(match.slots));
    if (match.start != null && match.start.stage < at) {
      fresh.start = match.start;
      fresh.start.matches.add(fresh);
    }
    if (at == 0) {
      match.owner.empty = fresh;
    }
    open(fresh, at);
    settle(fresh);
  }

  private void await(Match<K, M> match, int step, int stage) {
    long duration = automaton.steps.get(step).duration;
    Wait<K, M> wait =
        new Wait<>(match, step, stage, serial++, duration > 0 ? now + duration : Long.MAX_VALUE);
    match.waits.set(step, wait);
    waits.get(step).add(wait);
    deadline = Math.min(deadline, wait.due);
  }

  private void close(Match<K, M> match, int from, int to) {
    for (int step = from; step < to; step++) {
      Wait<K, M> wait = match.waits.set(step, null);
      if (wait != null) {
        waits.get(step).remove(wait);
      }
    }
  }
}
