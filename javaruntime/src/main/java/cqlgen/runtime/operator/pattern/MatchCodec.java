package cqlgen.runtime.operator.pattern;

import cqlgen.runtime.operator.pattern.Match.Owner;
import cqlgen.runtime.operator.pattern.Match.Start;
import cqlgen.runtime.operator.pattern.Match.Wait;
import cqlgen.runtime.state.Codec;
import cqlgen.runtime.state.StateReader;
import cqlgen.runtime.state.StateWriter;
import cqlgen.runtime.state.Timers;

/**
 * The bytes of a pattern's instances, of its first events, and of the matches that refer to both.
 */
final class MatchCodec<M> {
  private static final int UNSTARTED = -1;

  private final Automaton<M, ?> automaton;
  private final Matches<M, ?> matches;

  /**
   * Tasks that share out one instance each have their own match that awaits a first event. A task
   * takes over that of the first which had the instance.
   */
  private boolean takesUnstarted;

  MatchCodec(Automaton<M, ?> automaton, Matches<M, ?> matches) {
    this.automaton = automaton;
    this.matches = matches;
  }

  Codec<Owner<M>> ofOwners() {
    return new Codec<>(
        (owner, state) -> {
          state.value(owner.key);
          state.count(owner.live);
        },
        state -> {
          takesUnstarted = automaton.partitioned || matches.instances.size() == 0;
          Owner<M> owner = new Owner<>(state.value(), automaton.partitioned);
          owner.live = state.count();
          return owner;
        });
  }

  Codec<Start<M>> ofStarts() {
    return new Codec<>(
        (start, state) -> {
          state.count(start.stage);
          state.number(start.time);
          state.value(start.key);
        },
        state -> new Start<>(state.count(), state.number(), state.value()));
  }

  Codec<Match<M>> ofMatches() {
    return new Codec<>(this::write, this::read);
  }

  private void write(Match<M> match, StateWriter state) {
    state.value(match.owner.key);
    state.number(match.start == null ? UNSTARTED : match.start.serial());
    state.row(automaton.slots, match.slots);
    state.flag(match.equals(match.owner.empty));
    state.count(match.lastStage);
    state.number(match.taken);
    state.count(match.front);
    // Only a sequence heeds when a match moved, so other matches need not change with each event.
    boolean isSequence = automaton.adjacency != Automaton.Sequence.NONE;
    state.number(isSequence ? match.owner.events - match.movedAt : 0);
    state.flag(match.spoiled);
    for (Wait<M> wait : match.waits) {
      state.flag(wait != null);
      if (wait != null) {
        write(wait, state);
      }
    }
  }

  /** A wait that began as the end let time run out counts from the last input instead. */
  private void write(Wait<M> wait, StateWriter state) {
    long duration = automaton.steps.get(wait.step).duration;
    state.count(wait.stage);
    state.number(wait.serial);
    if (duration > 0) {
      state.number(Math.min(wait.due - duration, matches.lastInputTime));
    }
  }

  /** Gives null for another task's match. */
  private Match<M> read(StateReader state) {
    Owner<M> owner = matches.instances.get(state.value());
    long place = state.number();
    Start<M> start = place == UNSTARTED ? null : matches.starts.restoredAt(place);
    boolean isOwn = owner != null && (place == UNSTARTED ? takesUnstarted : start != null);
    Match<M> match = read(state, isOwn ? owner : new Owner<>(null, false));
    return isOwn ? adopt(match, start) : null;
  }

  /** An instance counts its events from 0 again, so its matches moved before that. */
  private Match<M> read(StateReader state, Owner<M> owner) {
    Match<M> match = new Match<>(owner, state.row(automaton.slots), automaton.steps.size());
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

  private Wait<M> readWait(StateReader state, Match<M> match, int step) {
    int stage = state.count();
    long serial = state.number();
    long duration = automaton.steps.get(step).duration;
    return new Wait<>(
        match, step, stage, serial, duration > 0 ? state.number() + duration : Timers.NEVER);
  }

  private Match<M> adopt(Match<M> match, Start<M> start) {
    match.start = start;
    if (start != null) {
      start.matches.add(match);
    }
    if (automaton.adjacency != Automaton.Sequence.NONE) {
      match.owner.matches.add(match);
    }
    for (Wait<M> wait : match.waits) {
      if (wait != null) {
        matches.waits.get(wait.step).add(wait);
        matches.serial = Math.max(matches.serial, wait.serial + 1);
      }
    }
    return match;
  }
}
