package cqlgen.runtime.operator;

import cqlgen.runtime.operator.Match.Owner;
import cqlgen.runtime.operator.Match.Start;
import cqlgen.runtime.operator.Match.Wait;
import cqlgen.runtime.state.StateReader;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;

/** Takes over one task's share of what {@link PatternWriter} wrote on any number of tasks. */
final class PatternReader<K, M> {
  private final Automaton<K, M, ?> automaton;
  private final HashMap<K, Owner<K, M>> instances;
  private final Matches<K, M, ?> matches;
  private final Predicate<Object> owns;
  private final Output<?> out;

  // What this task takes, to be put in order once all parts are read.
  private final List<Start<K, M>> starts = new ArrayList<>();
  private final List<Wait<K, M>> waits = new ArrayList<>();

  PatternReader(
      Automaton<K, M, ?> automaton,
      HashMap<K, Owner<K, M>> instances,
      Matches<K, M, ?> matches,
      Predicate<Object> owns,
      Output<?> out) {
    this.automaton = automaton;
    this.instances = instances;
    this.matches = matches;
    this.owns = owns;
    this.out = out;
  }

  void read(List<StateReader> parts) {
    parts.forEach(this::readPart);
    starts.sort(Comparator.comparingLong(start -> start.time));
    matches.starts.addAll(starts);
    waits.sort(
        Comparator.<Wait<K, M>>comparingLong(wait -> wait.due)
            .thenComparingLong(wait -> wait.serial));
    for (Wait<K, M> wait : waits) {
      matches.waits.get(wait.step).add(wait);
      matches.serial = Math.max(matches.serial, wait.serial + 1);
    }
  }

  /**
   * Tasks that share out one instance each have their own match that awaits a first event. A task
   * takes that from the first part that has it.
   */
  private void readPart(StateReader state) {
    boolean takesUnstarted = automaton.partitioned || instances.isEmpty();
    state.each(() -> readOwner(state));
    List<Start<K, M>> numbered = new ArrayList<>();
    state.each(
        () -> numbered.add(new Start<>(state.count(), state.number(), state.value(), out.hold())));
    numbered.stream().filter(start -> owns.test(start.route)).forEach(starts::add);
    state.each(
        () -> {
          Owner<K, M> owner = instances.get(state.<K>value());
          int number = state.count();
          Start<K, M> start = number < 0 ? null : numbered.get(number);
          boolean isOwn =
              owner != null && (start == null ? takesUnstarted : owns.test(start.route));
          Match<K, M> match = readMatch(state, isOwn ? owner : new Owner<>(null));
          if (isOwn) {
            adopt(match, start);
          }
        });
  }

  private void readOwner(StateReader state) {
    K key = state.value();
    int live = state.count();
    if (!automaton.partitioned || owns.test(key)) {
      instances.computeIfAbsent(key, Owner::new).live = live;
    }
  }

  /** An instance counts its events from 0 again, so its matches moved before that. */
  private Match<K, M> readMatch(StateReader state, Owner<K, M> owner) {
    Match<K, M> match = new Match<>(owner, state.row(automaton.slots), automaton.steps.size());
    if (state.flag()) {
      owner.empty = match;
    }
    match.lastStage = state.count();
    match.taken = state.number();
    match.front = state.count();
    match.movedAt = -state.number();
    match.spoiled = state.flag();
    for (int step = 0; step < automaton.steps.size(); step++) {
      if (state.flag()) {
        match.waits.set(step, readWait(state, match, step));
      }
    }
    return match;
  }

  private Wait<K, M> readWait(StateReader state, Match<K, M> match, int step) {
    int stage = state.count();
    long serial = state.number();
    long duration = automaton.steps.get(step).duration;
    return new Wait<>(
        match, step, stage, serial, duration > 0 ? state.number() + duration : Long.MAX_VALUE);
  }

  private void adopt(Match<K, M> match, Start<K, M> start) {
    match.start = start;
    if (start != null) {
      start.matches.add(match);
    }
    if (automaton.adjacency != Automaton.Sequence.NONE) {
      match.owner.matches.add(match);
    }
    match.waits.stream().filter(Objects::nonNull).forEach(waits::add);
  }
}
