package cqlgen.runtime.operator;

import cqlgen.runtime.operator.Automaton.Sequence;
import cqlgen.runtime.operator.Automaton.Stage;
import cqlgen.runtime.operator.Match.Owner;
import cqlgen.runtime.operator.Match.Wait;
import cqlgen.runtime.state.Key;
import cqlgen.runtime.state.StateReader;
import cqlgen.runtime.state.StateWriter;
import cqlgen.runtime.value.Overflow;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Predicate;

/**
 * Steps an {@link Automaton}: it offers events to the matches that wait, and fires their timers.
 */
final class Pattern<K, M, O> implements Operator {
  private final Automaton<K, M, O> automaton;
  private final Output<O> out;
  private final Matches<K, M, O> matches;

  /** Outside a partition, the only key is null. */
  private final HashMap<K, Owner<K, M>> instances = new HashMap<>();

  /** Whether a new instance does nothing until it takes an event. */
  private final boolean isQuiet;

  /** Whether each event may bring a new match, so that an instance begins with none. */
  private final boolean startsAtEvents;

  private long lastInputTime = Long.MAX_VALUE;

  Pattern(Automaton<K, M, O> automaton, Output<O> out) {
    this.automaton = automaton;
    this.out = out;
    this.matches = new Matches<>(automaton, out);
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
    lastInputTime = time;
  }

  /** An input that no step reads only starts instances. */
  private void arrive(int input, boolean isRead, Object row, long time) {
    matches.now = time;
    K key = automaton.keys.isEmpty() ? null : automaton.keyOf(input).of(row);
    matches.route = key;
    Owner<K, M> owner = instances.computeIfAbsent(automaton.partitioned ? key : null, this::begin);
    if (isRead) {
      advance(owner, input, row);
    }
    freeIfIdle(owner);
  }

  private Owner<K, M> begin(K key) {
    Owner<K, M> owner = new Owner<>(key);
    if (!startsAtEvents) {
      matches.addEmpty(owner);
    }
    return owner;
  }

  private void advance(Owner<K, M> owner, int input, Object row) {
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

  private <I> void offer(Owner<K, M> owner, Step<I, M> step, Waits<K, M> waits, Object row) {
    @SuppressWarnings("unchecked") // The topology was wired with matching types.
    I event = (I) row;
    if (!step.guard.holds(event)) {
      return;
    }
    for (Wait<K, M> wait : waits.find(owner, step.eventKey.of(event))) {
      Match<K, M> match = wait.match;
      boolean hasMoved = match.movedAt == owner.events && match.lastStage != wait.stage;
      if (!match.has(wait) || hasMoved || !accepts(step, event, match.slots)) {
        continue;
      }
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
  private void freeIfIdle(Owner<K, M> owner) {
    boolean isIdle =
        startsAtEvents ? owner.live == 0 : isQuiet && owner.live == 1 && owner.empty != null;
    if (automaton.partitioned && isIdle) {
      if (owner.empty != null) {
        matches.drop(owner.empty);
      }
      instances.remove(owner.key);
    }
  }

  @Override
  public void advanceTo(long time) {
    while (matches.deadline <= time && matches.deadline != Long.MAX_VALUE) {
      long deadline = matches.deadline;
      matches.now = deadline;
      while (nextExpiry() == deadline) {
        Match<K, M> match = matches.starts.iterator().next().matches.iterator().next();
        matches.expire(match);
        freeIfIdle(match.owner);
      }
      dueByKey(deadline).forEach((key, due) -> fire(deadline, key, due));
      schedule();
    }
  }

  private void schedule() {
    matches.deadline = nextExpiry();
    for (Waits<K, M> waits : matches.waits) {
      matches.deadline = Math.min(matches.deadline, waits.nextDeadline());
    }
  }

  @Override
  public void save(StateWriter state) {
    new PatternWriter<>(automaton, lastInputTime, state).write(instances.values(), matches);
  }

  @Override
  public void restore(List<StateReader> parts, Predicate<Object> owns) {
    new PatternReader<>(automaton, instances, matches, owns, out).read(parts);
    schedule();
  }

  private long nextExpiry() {
    if (automaton.longestLife == 0 || matches.starts.isEmpty()) {
      return Long.MAX_VALUE;
    }
    return matches.starts.iterator().next().time + automaton.longestLife;
  }

  /** The absences that are complete at a deadline, by the sortable key of their instance. */
  private NavigableMap<byte[], List<Wait<K, M>>> dueByKey(long deadline) {
    List<Wait<K, M>> due = new ArrayList<>();
    for (Stage<M> stage : automaton.stages) {
      for (Waits<K, M> waits : matches.waits.subList(stage.first, stage.end)) {
        if (stage.endsWithInput && deadline > lastInputTime) {
          waits.cancelTimers();
        }
        waits.collectDue(deadline, due);
      }
    }
    due.sort((a, b) -> Long.compare(a.serial, b.serial));
    NavigableMap<byte[], List<Wait<K, M>>> byKey = new TreeMap<>(Arrays::compareUnsigned);
    due.forEach(
        wait ->
            byKey
                .computeIfAbsent(Key.sortable(wait.match.owner.key), key -> new ArrayList<>())
                .add(wait));
    return byKey;
  }

  private void fire(long deadline, byte[] sortableKey, List<Wait<K, M>> due) {
    out.timer(deadline, sortableKey);
    for (Wait<K, M> wait : due) {
      if (wait.match.has(wait)) {
        matches.meet(wait);
        matches.settle(wait.match);
        freeIfIdle(wait.match.owner);
      }
    }
  }
}
