package cqlgen.runtime.recovery;

import cqlgen.runtime.state.StateReader;
import cqlgen.runtime.state.StateWriter;
import java.util.HashMap;
import java.util.Map;

/**
 * What an epoch starts from.
 *
 * @param checkpoint its number, or {@link Store#NONE}
 * @param operators for each operator that keeps its state, the id under which that was saved
 * @param forgotten the inputs that are read from their start, and whether each keeps its stream
 *     time
 */
record Start(long checkpoint, Map<String, String> operators, Map<String, Boolean> forgotten) {
  static final Start FRESH = new Start(Store.NONE, Map.of(), Map.of());

  void write(StateWriter out) {
    out.number(checkpoint);
    out.count(operators.size());
    operators.forEach(
        (id, savedAs) -> {
          out.text(id);
          out.text(savedAs);
        });
    out.count(forgotten.size());
    forgotten.forEach(
        (stream, keepsTime) -> {
          out.text(stream);
          out.flag(keepsTime);
        });
  }

  static Start read(StateReader in) {
    Start start = new Start(in.number(), new HashMap<>(), new HashMap<>());
    for (int left = in.count(); left > 0; left--) {
      start.operators.put(in.text(), in.text());
    }
    for (int left = in.count(); left > 0; left--) {
      start.forgotten.put(in.text(), in.flag());
    }
    return start;
  }
}
