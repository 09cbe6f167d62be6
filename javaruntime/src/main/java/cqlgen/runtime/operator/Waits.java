package cqlgen.runtime.operator;

import cqlgen.runtime.operator.Match.Owner;
import cqlgen.runtime.operator.Match.Wait;
import cqlgen.runtime.state.Key;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;

/** The matches that wait at one step of a pattern, by key and by deadline. */
final class Waits<K, M> {
  private final Step<?, M> step;
  private final boolean partitioned;
  private final HashMap<Object, NavigableSet<Wait<K, M>>> index = new HashMap<>();
  private final Comparator<Wait<K, M>> byAge = Comparator.comparingLong(wait -> wait.serial);

  /** In the order that they fall due, since all are equally long. */
  private final Set<Wait<K, M>> timers = new LinkedHashSet<>();

  Waits(Step<?, M> step, boolean partitioned) {
    this.step = step;
    this.partitioned = partitioned;
  }

  void add(Wait<K, M> wait) {
    file(wait, wantedKey(wait));
    if (step.duration > 0) {
      timers.add(wait);
    }
  }

  void remove(Wait<K, M> wait) {
    unfile(wait);
    timers.remove(wait);
  }

  /** Follows a change of what the match remembers, on which its key may depend. */
  void refile(Wait<K, M> wait) {
    Object key = wantedKey(wait);
    if (!Objects.equals(key, wait.key)) {
      unfile(wait);
      file(wait, key);
    }
  }

  /** A copy of the waits for an event with this key, oldest first. */
  List<Wait<K, M>> find(Owner<K, M> owner, Object key) {
    Set<Wait<K, M>> found = index.get(indexKey(owner, key));
    return found == null ? List.of() : new ArrayList<>(found);
  }

  long nextDeadline() {
    return timers.isEmpty() ? Long.MAX_VALUE : timers.iterator().next().due;
  }

  void collectDue(long deadline, List<Wait<K, M>> due) {
    timers.stream().takeWhile(wait -> wait.due == deadline).forEachOrdered(due::add);
  }

  /** The waits that an event or a timer can still end, some of them twice. */
  void forEach(Consumer<Wait<K, M>> action) {
    index.values().forEach(same -> same.forEach(action));
    timers.forEach(action);
  }

  void cancelTimers() {
    timers.clear();
  }

  private Object wantedKey(Wait<K, M> wait) {
    return indexKey(wait.match.owner, step.matchKey.of(wait.match.slots));
  }

  /** Lets all instances share the index. */
  private Object indexKey(Owner<K, M> owner, Object key) {
    return partitioned ? Key.matching(owner, key) : key;
  }

  private void file(Wait<K, M> wait, Object key) {
    wait.key = key;
    if (key != null) {
      index.computeIfAbsent(key, unused -> new TreeSet<>(byAge)).add(wait);
    }
  }

  private void unfile(Wait<K, M> wait) {
    if (wait.key != null) {
      Set<Wait<K, M>> same = index.get(wait.key);
      same.remove(wait);
      if (same.isEmpty()) {
        index.remove(wait.key);
      }
    }
  }
}
