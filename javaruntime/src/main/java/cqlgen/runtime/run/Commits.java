package cqlgen.runtime.run;

import cqlgen.runtime.kafka.Committer;
import cqlgen.runtime.kafka.KafkaFailure;
import cqlgen.runtime.round.Report;
import cqlgen.runtime.round.Round;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Commits one clock's Kafka offsets, but only past events whose results have been written and that
 * no window still holds.
 */
public final class Commits {
  /** Past this, every other candidate is forgotten, which can only make a commit more cautious. */
  private static final int MOST_CANDIDATES = 4096;

  private final List<Reading<?>> inputs;
  private final Console console;
  private final Map<String, Committer> committers = new HashMap<>();

  /** The positions after some rounds, by round. */
  private final TreeMap<Long, List<Report.Position>> candidates = new TreeMap<>();

  private List<Report.Position> committed = List.of();
  private boolean warned;

  public Commits(List<Reading<?>> inputs, Console console) {
    this.inputs = inputs;
    this.console = console;
  }

  /** Follows a round that has been written. State depends on no round before {@code held}. */
  public void afterRound(Round round, List<Report.Position> positions, long held) {
    if (!positions.isEmpty()) {
      candidates.put(round.number(), positions);
      thin();
    }
    Map.Entry<Long, List<Report.Position>> safe = candidates.lowerEntry(held);
    if (safe != null && !positions.isEmpty()) {
      candidates.headMap(safe.getKey()).clear();
      commit(safe.getValue());
    }
  }

  private void thin() {
    if (candidates.size() > MOST_CANDIDATES) {
      Iterator<Long> rounds = candidates.headMap(candidates.lastKey()).keySet().iterator();
      for (boolean keep = true; rounds.hasNext(); keep = !keep) {
        rounds.next();
        if (!keep) {
          rounds.remove();
        }
      }
    }
  }

  /** Commits positions that a checkpoint covers. */
  public void commit(List<Report.Position> positions) {
    if (positions.equals(committed)) {
      return;
    }
    boolean allAccepted = true;
    for (Reading<?> input : inputs) {
      Map<Integer, Long> offsets =
          positions.stream()
              .filter(position -> position.stream().equals(input.stream()))
              .collect(Collectors.toMap(Report.Position::partition, Report.Position::offset));
      allAccepted &= offsets.isEmpty() || commit(input, offsets);
    }
    committed = allAccepted ? positions : committed;
  }

  /** A failure loses nothing, so it is only warned of, once. */
  private boolean commit(Reading<?> input, Map<Integer, Long> offsets) {
    String cause = "the broker cannot be reached";
    try {
      if (committers
          .computeIfAbsent(input.stream(), unseen -> Committer.open(input.place().topic()))
          .commit(offsets)) {
        return true;
      }
    } catch (KafkaFailure refused) {
      cause = refused.getMessage();
    }
    if (!warned) {
      warned = true;
      console.warn(
          "cannot commit the offsets of "
              + input.stream()
              + ", so a later run may read some events again: "
              + cause);
    }
    return false;
  }

  public void close() {
    committers.values().forEach(Committer::close);
  }
}
