package cqlgen.runtime.operator.pattern;

import cqlgen.runtime.operator.Operator;
import cqlgen.runtime.operator.Output;
import cqlgen.runtime.operator.Receiver;
import cqlgen.runtime.operator.pattern.Automaton.Sequence;
import cqlgen.runtime.operator.pattern.Automaton.Stage;
import cqlgen.runtime.operator.pattern.Match.Owner;
import cqlgen.runtime.operator.pattern.Match.Wait;
import cqlgen.runtime.state.State;
import cqlgen.runtime.state.Timers;
import cqlgen.runtime.value.Overflow;
import java.util.ArrayList;
import java.util.List;

/**
 * Steps an {@link Automaton}: it offers events to the matches that wait, and fires their timers.
 */
final class Pattern<M, O> implements Operator {
  private final Automaton<M, O> automaton;
  private final Output<O> out;
  private final Matches<M, O> matches;
  private final Timers<Wait<M>> timers = new Timers<>(Wait::compareTo, this::fire);

  /** Whether a new instance does nothing until it takes an event. */
  private final boolean isQuiet;

  /** Whether each event may bring a new match, so that an instance begins with none. */
  private final boolean startsAtEvents;

  /** The instance whose timer of the present deadline has been announced. */
  private Owner<M> announced;

  Pattern(Automaton<M, O> automaton, Output<O> out) {
    this.automaton = automaton;
    this.out = out;
    this.matches = new Matches<>(automaton, timers, out);
    Stage<M> required =
        automaton.stages.stream().filter(stage -> stage.min > 0).findFirst().orElseThrow();
    this.isQuiet =
        automaton.adjacency == Sequence.NONE && automaton.steps.get(required.first).duration == 0;
    this.startsAtEvents =
        automaton.adjacency == Sequence.ALWAYS || automaton.adjacency == Sequence.WHEN_VACANT;
  }

  @Override
  public List<Receiver<?>> inputs() {
    int read = automaton.steps.stream().mapToInt(step -> step.input + 1).max().orElseThrow();
    List<Receiver<?>> inputs = new ArrayList<>();
    for (int i = 0; i < Math.max(read, automaton.keys.size()); i++) {
      int input = i;
      inputs.add((row, time) -> arrive(input, input < read, row, time));
    }
    return inputs;
  }

  @Override
  public boolean usesTime() {
    return automaton.longestLife > 0
        || automaton.steps.stream().anyMatch(step -> step.duration > 0);
  }

  @Override
  public boolean multiplies() {
    return true;
  }

  @Override
  public void inputsEndAt(long time) {
    matches.lastInputTime = time;
  }

  /** An input that no step reads only starts instances. */
  private void arrive(int input, boolean isRead, Object row, long time) {
    matches.now = time;
    Object key = automaton.keys.isEmpty() ? null : automaton.keyOf(input).of(row);
    matches.route = key;
    Owner<M> owner = instanceOf(automaton.partitioned ? key : null);
    matches.change(owner);
    if (isRead) {
      advance(owner, input, row);
    }
    freeIfIdle(owner);
  }

  private Owner<M> instanceOf(Object key) {
    Owner<M> owner = matches.instances.get(key);
    if (owner == null) {
      owner = new Owner<>(key, automaton.partitioned);
      matches.instances.add(owner);
      if (!startsAtEvents) {
        matches.addEmpty(owner);
      }
    }
    return owner;
  }

  private void advance(Owner<M> owner, int input, Object row) {
    if (automaton.adjacency == Sequence.ALWAYS
        || startsAtEvents && !matches.isTaken(owner, 0, null)) {
      matches.tryAgain(owner);
    }
    owner.events++;
    for (int at = automaton.stages.size() - 1; at >= 0; at--) {
      Stage<M> stage = automaton.stages.get(at);
      for (int i = stage.first; i < stage.end; i++) {
        if (automaton.steps.get(i).input == input) {
          offer(owner, automaton.steps.get(i), matches.waits.get(i), row);
        }
      }
    }
    for (int i = owner.matches.size() - 1; i >= 0; i--) {
      if (owner.matches.get(i).movedAt != owner.events) {
        matches.passOver(owner.matches.get(i));
      }
    }
  }

  private <I> void offer(Owner<M> owner, Step<I, M> step, Waits<M> waits, Object row) {
    @SuppressWarnings("unchecked") // The topology was wired with matching types.
    I event = (I) row;
    if (!step.guard.holds(event)) {
      return;
    }
    for (Wait<M> wait : waits.find(owner, step.eventKey.of(event))) {
      Match<M> match = wait.match;
      boolean hasMoved = match.movedAt == owner.events && match.lastStage != wait.stage;
      if (!match.has(wait) || hasMoved || !accepts(step, event, match.slots)) {
        continue;
      }
      matches.live.change(match);
      if (step.absence == null) {
        match.slots = step.capture.of(event, match.slots, match.takenAt(wait.stage));
        matches.take(wait);
      } else {
        matches.intrude(wait, step.absence);
      }
      matches.settle(match);
    }
  }

  private <I> boolean accepts(Step<I, M> step, I event, M slots) {
    try {
      return step.condition.holds(event, slots);
    } catch (Overflow overflow) {
      out.overflow(overflow.getMessage());
      return false;
    }
  }

  /**
   * Forgets an instance that a new one could stand in for. One that has finished for good stays.
   */
  private void freeIfIdle(Owner<M> owner) {
    boolean isIdle =
        startsAtEvents ? owner.live == 0 : isQuiet && owner.live == 1 && owner.empty != null;
    if (automaton.partitioned && isIdle) {
      if (owner.empty != null) {
        matches.drop(owner.empty);
      }
      matches.instances.remove(owner);
    }
  }

  @Override
  public void advanceTo(long time) {
    for (long next = nextDeadline(); next <= time && next != Timers.NEVER; next = nextDeadline()) {
      matches.now = next;
      while (nextExpiry() == next) {
        Match<M> match = matches.starts.oldest().matches.iterator().next();
        change(match);
        matches.expire(match);
        freeIfIdle(match.owner);
      }
      timers.advanceTo(next);
      announced = null;
    }
  }

  private void change(Match<M> match) {
    matches.change(match.owner);
    matches.live.change(match);
  }

  private long nextDeadline() {
    return Math.min(nextExpiry(), timers.earliest());
  }

  private long nextExpiry() {
    if (automaton.longestLife == 0 || matches.starts.size() == 0) {
      return Timers.NEVER;
    }
    return matches.starts.oldest().time + automaton.longestLife;
  }

  private void fire(Wait<M> wait, long deadline) {
    Match<M> match = wait.match;
    if (!match.has(wait)
        || automaton.stages.get(wait.stage).endsWithInput && deadline > matches.lastInputTime) {
      return;
    }
    if (!match.owner.equals(announced)) {
      announced = match.owner;
      out.timer(deadline, announced.sortableKey());
    }
    change(match);
    matches.meet(wait);
    matches.settle(match);
    freeIfIdle(match.owner);
  }

  @Override
  public List<State> state() {
    return List.of(matches.instances, matches.starts, matches.live, timers);
  }
}
