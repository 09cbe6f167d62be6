package cqlgen.runtime.recovery;

import cqlgen.runtime.state.Frame;
import cqlgen.runtime.state.Saved;
import cqlgen.runtime.state.StateReader;
import cqlgen.runtime.state.StateWriter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/** What a checkpoint has of state whose entries are in so many cuts of an {@link EntriesFile}. */
record Filed(String file, int cuts, Frame frame) {
  /** It starts with NULL, where state that is all there starts with a number. */
  byte[] toBytes() {
    StateWriter out = new StateWriter();
    out.absent();
    out.text(file);
    out.count(cuts);
    Frame.CODEC.write(frame, out);
    return out.toBytes();
  }

  /** Empty unless the state has its entries in a file. It must be of format 2 or later. */
  static Optional<Filed> of(Saved saved) {
    StateReader in = saved.reader();
    boolean hasEntries = saved.kind() == Saved.Kind.OPERATOR || saved.kind() == Saved.Kind.TABLE;
    return hasEntries && in.numberOrNull() == null
        ? Optional.of(new Filed(in.text(), in.count(), Frame.CODEC.read(in)))
        : Optional.empty();
  }

  /** Throws {@link EntriesFile.Damage} unless the file has all the cuts. */
  void check(Path folder) throws IOException {
    EntriesFile.read(folder.resolve(file), cuts, block -> {});
  }

  /** The state with its entries. */
  byte[] load(Path folder) throws IOException {
    return frame.fill(reader -> EntriesFile.read(folder.resolve(file), cuts, reader));
  }
}
