package cqlgen.runtime.recovery;

import cqlgen.runtime.state.Saved;
import cqlgen.runtime.state.StateReader;
import cqlgen.runtime.state.StateWriter;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * All that a run needs to go on.
 *
 * @param format that of the file that it was read from
 * @param nextRound above the number of every round so far
 * @param startedAt when the first of the runs started
 * @param resets what {@code --reset-state} named in the run that took it
 */
record Checkpoint(
    int format, long nextRound, long startedAt, List<String> resets, List<Saved> saved) {
  Checkpoint(long nextRound, long startedAt, List<String> resets, List<Saved> saved) {
    this(CheckpointFile.FORMAT, nextRound, startedAt, resets, saved);
  }

  /** The state before the first event. */
  static Checkpoint empty(long startedAt) {
    return new Checkpoint(0, startedAt, List.of(), List.of());
  }

  Stream<Saved> all(Saved.Kind kind) {
    return saved.stream().filter(state -> state.kind() == kind);
  }

  Optional<Saved> find(Saved.Kind kind, String name) {
    return all(kind).filter(state -> state.name().equalsIgnoreCase(name)).findAny();
  }

  /** The state whose entries lie in files, but for that of a checkpoint which this one carries. */
  List<Filed> filed() {
    return saved.stream().map(this::filed).flatMap(Optional::stream).toList();
  }

  Optional<Filed> filed(Saved state) {
    return format == 1 ? Optional.empty() : Filed.of(state);
  }

  /** The names of all the entries files that it needs. */
  Set<String> files() {
    return Stream.concat(Stream.of(this), Growth.beforeEndIn(this).stream())
        .flatMap(checkpoint -> checkpoint.filed().stream())
        .map(Filed::file)
        .collect(Collectors.toSet());
  }

  Checkpoint with(List<Saved> others) {
    return new Checkpoint(format, nextRound, startedAt, resets, others);
  }

  Checkpoint without(Saved.Kind kind) {
    return with(saved.stream().filter(state -> state.kind() != kind).toList());
  }

  boolean isRepeatable() {
    return find(Saved.Kind.REPEATABLE, "").isPresent();
  }

  /** Writes blocks that each start with their length, so the whole may exceed an array. */
  void write(DataOutput out) throws IOException {
    StateWriter block = new StateWriter();
    block.number(nextRound);
    block.number(startedAt);
    block.count(resets.size());
    resets.forEach(block::text);
    block.count(saved.size());
    writeBlock(block, out);
    for (Saved state : saved) {
      state.write(block);
      writeBlock(block, out);
    }
  }

  private static void writeBlock(StateWriter block, DataOutput out) throws IOException {
    byte[] bytes = block.toBytes();
    block.clear();
    out.writeInt(bytes.length);
    out.write(bytes);
  }

  static Checkpoint read(int format, DataInput in) throws IOException {
    StateReader head = readBlock(in);
    Checkpoint checkpoint =
        new Checkpoint(format, head.number(), head.number(), new ArrayList<>(), new ArrayList<>());
    for (int left = head.count(); left > 0; left--) {
      checkpoint.resets.add(head.text());
    }
    for (int left = head.count(); left > 0; left--) {
      checkpoint.saved.add(Saved.read(readBlock(in)));
    }
    return checkpoint;
  }

  private static StateReader readBlock(DataInput in) throws IOException {
    byte[] bytes = new byte[in.readInt()];
    in.readFully(bytes);
    return new StateReader(bytes);
  }
}
