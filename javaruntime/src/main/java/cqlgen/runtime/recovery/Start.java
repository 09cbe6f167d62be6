package cqlgen.runtime.recovery;

import cqlgen.runtime.state.StateReader;
import cqlgen.runtime.state.StateWriter;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * What an epoch starts from.
 *
 * @param checkpoint its number, or {@link Store#NONE}
 * @param operators for each operator that keeps its state, the id under which that was saved
 * @param forgotten the inputs that are read from their start
 */
record Start(long checkpoint, Map<String, String> operators, Set<String> forgotten) {
  static final Start FRESH = new Start(Store.NONE, Map.of(), Set.of());

  void write(StateWriter out) {
    out.number(checkpoint);
    out.count(operators.size());
    operators.forEach(
        (id, savedAs) -> {
          out.text(id);
          out.text(savedAs);
        });
    out.count(forgotten.size());
    forgotten.forEach(out::text);
  }

  static Start read(StateReader in) {
    Start start = new Start(in.number(), new HashMap<>(), new HashSet<>());
    for (int left = in.count(); left > 0; left--) {
      start.operators.put(in.text(), in.text());
    }
    for (int left = in.count(); left > 0; left--) {
      start.forgotten.add(in.text());
    }
    return start;
  }
}
