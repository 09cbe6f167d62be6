package cqlgen.runtime.operator;

import cqlgen.runtime.operator.Match.Owner;
import cqlgen.runtime.operator.Match.Start;
import cqlgen.runtime.operator.Match.Wait;
import cqlgen.runtime.state.StateWriter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Saves a pattern's instances, then its first events, and then its partial matches. */
final class PatternWriter<K, M> {
  private final Automaton<K, M, ?> automaton;
  private final long lastInputTime;
  private final StateWriter state;

  /** The time of the last input is infinite until the inputs have ended. */
  PatternWriter(Automaton<K, M, ?> automaton, long lastInputTime, StateWriter state) {
    this.automaton = automaton;
    this.lastInputTime = lastInputTime;
    this.state = state;
  }

  void write(Collection<Owner<K, M>> owners, Matches<K, M, ?> matches) {
    state.each(
        owners,
        owner -> {
          state.value(owner.key);
          state.count(owner.live);
        });
    state.count(matches.starts.size());
    int number = 0;
    for (Start<K, M> start : matches.starts) {
      start.number = number++;
      state.count(start.stage);
      state.number(start.time);
      state.value(start.route);
    }
    state.each(live(owners, matches), this::write);
  }

  /** Those of one first event, or of one instance of a sequence, come oldest first. */
  private List<Match<K, M>> live(Collection<Owner<K, M>> owners, Matches<K, M, ?> matches) {
    List<Match<K, M>> live = new ArrayList<>();
    if (automaton.adjacency != Automaton.Sequence.NONE) {
      owners.forEach(owner -> live.addAll(owner.matches));
      return live;
    }
    Set<Match<K, M>> unstarted = new LinkedHashSet<>();
    owners.stream()
        .map(owner -> owner.empty)
        .filter(match -> match != null && match.start == null)
        .forEach(unstarted::add);
    for (Waits<K, M> waits : matches.waits) {
      waits.forEach(
          wait -> {
            if (wait.match.start == null) {
              unstarted.add(wait.match);
            }
          });
    }
    live.addAll(unstarted);
    matches.starts.forEach(start -> live.addAll(start.matches));
    return live;
  }

  private void write(Match<K, M> match) {
    state.value(match.owner.key);
    state.count(match.start == null ? -1 : match.start.number);
    state.row(automaton.slots, match.slots);
    state.flag(match.equals(match.owner.empty));
    state.count(match.lastStage);
    state.number(match.taken);
    state.count(match.front);
    state.number(match.owner.events - match.movedAt);
    state.flag(match.spoiled);
    for (Wait<K, M> wait : match.waits) {
      state.flag(wait != null);
      if (wait != null) {
        write(wait);
      }
    }
  }

  /** A wait that began as the end let time run out counts from the last input instead. */
  private void write(Wait<K, M> wait) {
    long duration = automaton.steps.get(wait.step).duration;
    state.count(wait.stage);
    state.number(wait.serial);
    if (duration > 0) {
      state.number(Math.min(wait.due - duration, lastInputTime));
    }
  }
}
