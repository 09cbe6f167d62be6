package cqlgen.runtime.operator.pattern;

import cqlgen.runtime.operator.Expression;
import cqlgen.runtime.operator.Output;
import cqlgen.runtime.operator.pattern.Automaton.Sequence;
import cqlgen.runtime.operator.pattern.Automaton.Stage;
import cqlgen.runtime.operator.pattern.Match.Owner;
import cqlgen.runtime.operator.pattern.Match.Start;
import cqlgen.runtime.operator.pattern.Match.Wait;
import cqlgen.runtime.state.Log;
import cqlgen.runtime.state.Table;
import cqlgen.runtime.state.Timers;
import cqlgen.runtime.value.Overflow;
import java.util.ArrayList;
import java.util.List;

/** Moves the partial matches of a {@link Pattern} from stage to stage. */
final class Matches<M, O> {
  /** One for each step. */
  final List<Waits<M>> waits = new ArrayList<>();

  /** Outside a partition, the only key is null. */
  final Table<Owner<M>> instances;

  final Log<Start<M>> starts;

  /** Every match that waits somewhere. */
  final Log<Match<M>> live;

  /** Infinite until the inputs have ended. */
  long lastInputTime = Long.MAX_VALUE;

  /** When the waits that are now opened begin. */
  long now;

  /** The key by which the event being handled was routed. */
  Object route;

  /** Numbers the next wait. */
  long serial;

  private final Automaton<M, O> automaton;
  private final Output<O> out;
  private final boolean isSequence;
  private final int stepCount;

  Matches(Automaton<M, O> automaton, Timers<Wait<M>> timers, Output<O> out) {
    this.automaton = automaton;
    this.out = out;
    this.isSequence = automaton.adjacency != Sequence.NONE;
    this.stepCount = automaton.steps.size();
    automaton.steps.forEach(step -> waits.add(new Waits<>(step, automaton.partitioned, timers)));
    MatchCodec<M> codec = new MatchCodec<>(automaton, this);
    this.instances = new Table<>(codec.ofOwners());
    this.starts = new Log<>(codec.ofStarts(), out::hold);
    this.live = new Log<>(codec.ofMatches());
  }

  /** Comes before an event or a timer changes an instance, and with it those that it refers to. */
  void change(Owner<M> owner) {
    instances.change(owner);
    if (owner.empty != null) {
      live.change(owner.empty);
    }
    if (isSequence) {
      owner.matches.forEach(live::change);
    }
  }

  /** Opens the first stage for a match that has no event. */
  void addEmpty(Owner<M> owner) {
    owner.empty = create(owner, automaton.empty.get());
    open(owner.empty, 0);
  }

  /** Gives a sequence a match at its first stage, and if that is optional, one past it. */
  void tryAgain(Owner<M> owner) {
    Stage<M> first = automaton.stages.get(0);
    Match<M> match = create(owner, automaton.empty.get());
    for (int step = 0; step < first.end; step++) {
      await(match, step, 0);
    }
    if (first.min == 0) {
      Match<M> past = create(owner, automaton.empty.get());
      open(past, 1);
      settle(past);
    }
  }

  private Match<M> create(Owner<M> owner, M slots) {
    Match<M> match = new Match<>(owner, slots, stepCount);
    live.add(match);
    owner.live++;
    if (isSequence) {
      owner.matches.add(match);
    }
    return match;
  }

  /** Frees a match that waits nowhere. */
  void settle(Match<M> match) {
    if (match.waitsAt(0, stepCount)) {
      return;
    }
    match.changed();
    live.remove(match);
    match.owner.live--;
    match.owner.matches.remove(match);
    Start<M> start = match.start;
    if (start != null && start.matches.remove(match) && start.matches.isEmpty()) {
      starts.remove(start);
    }
  }

  void drop(Match<M> match) {
    close(match, 0, stepCount);
    settle(match);
  }

  /** Moves a match whose slots have been filled from an event. */
  void take(Wait<M> wait) {
    Match<M> match = wait.match;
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
    for (Wait<M> other : match.waits) {
      if (other != null) {
        waits.get(other.step).refile(other);
      }
    }
    if (!isPair && (match.taken == stage.min || isSequence && match.taken > stage.min)) {
      complete(match, wait.stage);
    }
  }

  private void noteEvent(Match<M> match, int at) {
    if (match.start == null) {
      match.start = new Start<>(at, now, route);
      match.start.matches.add(match);
      starts.add(match.start);
    }
    match.taken = match.takenAt(at) + 1;
    match.lastStage = at;
    match.movedAt = match.owner.events;
    match.changed();
  }

  /** Ends a wait at one step of a pair, or at a lone absence. */
  void meet(Wait<M> wait) {
    Match<M> match = wait.match;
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
  void intrude(Wait<M> wait, Step.Absence absence) {
    Match<M> match = wait.match;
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
  void passOver(Match<M> match) {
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

  void expire(Match<M> match) {
    int rearm = automaton.stages.get(match.front).afterExpiry;
    abandon(match, match.start.stage < rearm - 1 ? 0 : rearm);
    settle(match);
  }

  /** Whether a stage of a sequence has admitted another match since the last event began. */
  boolean isTaken(Owner<M> owner, int at, Match<M> except) {
    Stage<M> stage = automaton.stages.get(at);
    for (Match<M> match : owner.matches) {
      if (!match.equals(except)
          && match.movedAt == owner.events
          && match.waitsAt(stage.first, stage.end)) {
        return true;
      }
    }
    return false;
  }

  private void abandon(Match<M> match, int rearm) {
    close(match, 0, stepCount);
    rearm(match, rearm);
  }

  private void open(Match<M> match, int at) {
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
  private void displace(Owner<M> owner, Stage<M> stage) {
    for (Match<M> match : List.copyOf(owner.matches)) {
      if (match.waitsAt(stage.first, stage.end)) {
        close(match, stage.first, stage.end);
        settle(match);
      }
    }
  }

  private void complete(Match<M> match, int at) {
    if (at + 1 < automaton.stages.size()) {
      open(match, at + 1);
    } else {
      close(match, 0, stepCount);
      try {
        out.emit(automaton.items.of(match.owner.key, match.slots));
      } catch (Overflow overflow) {
        out.overflow(overflow.getMessage());
      }
    }
    rearm(match, automaton.stages.get(at).rearm);
  }

  /** Takes the number of a stage, which counts from 1. */
  private void rearm(Match<M> match, int number) {
    if (number == 0) {
      return;
    }
    int at = number - 1;
    Expression<M, M> keep = automaton.stages.get(at).keep;
    Match<M> fresh =
        create(match.owner, keep == null ? automaton.empty.get() : keep.of(match.slots));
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

  private void await(Match<M> match, int step, int stage) {
    long duration = automaton.steps.get(step).duration;
    Wait<M> wait =
        new Wait<>(match, step, stage, serial++, duration > 0 ? now + duration : Long.MAX_VALUE);
    match.waits.set(step, wait);
    waits.get(step).add(wait);
  }

  private void close(Match<M> match, int from, int to) {
    for (int step = from; step < to; step++) {
      Wait<M> wait = match.waits.set(step, null);
      if (wait != null) {
        waits.get(step).remove(wait);
      }
    }
  }
}
