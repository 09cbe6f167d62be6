package cqlgen.runtime.storm;

import com.codahale.metrics.Counter;
import cqlgen.runtime.format.RowWriter;
import cqlgen.runtime.recovery.EntriesWriter;
import cqlgen.runtime.recovery.Epoch;
import cqlgen.runtime.recovery.Stateful;
import cqlgen.runtime.round.Batch;
import cqlgen.runtime.round.Merge;
import cqlgen.runtime.round.Reject;
import cqlgen.runtime.round.Report;
import cqlgen.runtime.round.Round;
import cqlgen.runtime.run.Destination;
import cqlgen.runtime.run.FileMark;
import cqlgen.runtime.run.FinalTable;
import cqlgen.runtime.run.FolderOutput;
import cqlgen.runtime.run.MessageDestination;
import cqlgen.runtime.run.OutputFiles;
import cqlgen.runtime.run.OutputStart;
import cqlgen.runtime.run.Parcel;
import cqlgen.runtime.run.SavedOutput;
import cqlgen.runtime.run.Sending;
import cqlgen.runtime.run.Writing;
import cqlgen.runtime.state.Codec;
import cqlgen.runtime.state.Saved;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Writes the streams of one destination. It has one task. */
final class SinkBolt extends RoundBolt<EncodedRows<?>> {
  private static final long serialVersionUID = 1L;

  /** One of the streams. */
  private final class Written<T> {
    final String stream;

    final long every;

    /** Hands over the values of the row that is being written. */
    final Consumer<RowWriter> values;

    /** Null unless it takes the rows, in place of the destination. */
    final FinalTable<T> table;

    /** Null unless checkpoints hold the table. */
    final EntriesWriter tableState;

    T row;
    long seen;
    long rows;

    Written(Writing.Stream<T> stream, Epoch from) {
      SavedOutput before = from.output(stream.name());
      this.seen = before.skipped() % stream.every();
      this.rows = stream.isFinal() ? 0 : before.rows();
      this.table = stream.isFinal() ? new FinalTable<>(stream) : null;
      this.tableState =
          table != null && options.takesCheckpoints() ? saver.track(table.state()) : null;
      if (table != null) {
        from.table(stream, options).ifPresent(table::restore);
      }
      this.stream = stream.name();
      this.every = stream.every();

      this.values = out -> stream.schema().write(row, out);
    }

    Stream<Saved> save(FileMark file, byte[] ofFolder) {
      Saved output =
          new SavedOutput(rows, seen, file, ofFolder).filedUnder(Saved.Kind.OUTPUT, stream);
      return table == null ? Stream.of(output) : Stream.of(output, table.saved(tableState.cut()));
    }

    @SuppressWarnings("unchecked") // The input of this number was wired to this stream.
    private T rowAt(EncodedRows<?> encoded, int i) {
      return (T) encoded.stamps().row(i);
    }

    void write(EncodedRows<?> encoded, int from, int to) {
      if (table != null) {
        for (int i = from; i < to; i++) {
          table.apply(rowAt(encoded, i));
        }
        return;
      }
      written.inc(to - from);
      if (every == 1 && writing.place().endpoint() == null && folder == null) {
        // A file refuses no row, and need not know where one ends.
        append(encoded, from, to);
        destination.endRow(values);
        rows += to - from;
        return;
      }
      for (int i = from; i < to; i++) {
        if (omitsEmptyRows && encoded.start(i) == encoded.start(i + 1)) {
          continue;
        }
        seen++;
        if (seen == every) {
          seen = 0;
          writeRow(encoded, i);
        }
      }
    }

    private void writeRow(EncodedRows<?> encoded, int i) {
      row = rowAt(encoded, i);
      append(encoded, i, i + 1);
      if (messages != null) {
        Batch<?> stamps = encoded.stamps();
        messages.nextBeginsEvent(
            lastStamps == null
                || lastStamps.time(lastRow) != stamps.time(i)
                || lastStamps.position(lastRow) != stamps.position(i));
        lastStamps = stamps;
        lastRow = i;
      }
      String refusal = destination.endRow(values);
      if (refusal == null) {
        rows++;
      } else {
        String reason = "a row of " + stream + " is " + refusal;
        rejects.addInPlaceOf(
            new Reject(stream, Reject.Kind.OVERFLOW, reason, null), encoded.stamps(), i);
      }
    }

    private void append(EncodedRows<?> encoded, int from, int to) {
      destination
          .buffer()
          .append(encoded.bytes(), encoded.start(from), encoded.start(to) - encoded.start(from));
    }
  }

  /** Those of its streams that are final tables. */
  final ArrayList<Stateful> tables = new ArrayList<>();

  /** Null unless the place is a connector's. */
  Sending sending;

  /** Null unless other tasks send the rows there. */
  Edge<Shipment<Parcel>> senders;

  private final Writing writing;

  /** Whether the run has no end, so that an interrupt is the time for its final tables. */
  private final boolean isLive;

  /** A rollback after the end does not repeat a table where it cannot be replaced. */
  private transient boolean hasShownAll;

  private transient List<Written<?>> streams;
  private transient Destination destination;

  /** Null, or the destination again. */
  private transient MessageDestination messages;

  /** Likewise. */
  private transient FolderOutput folder;

  private transient boolean omitsEmptyRows;

  /** These find the round's last row that went to a connector. */
  private transient Batch<?> lastStamps;

  private transient int lastRow;
  private transient Optional<Saved> delivery;
  private transient SavedOutput saved;
  private transient OutputStart start;
  private transient Batch<Reject> rejects;
  private transient Counter written;

  SinkBolt(String id, Writing writing, boolean isLive) {
    super(id);
    this.isLive = isLive;
    this.writing = writing;
  }

  /** The input for one of the streams, which count from 0. */
  @SuppressWarnings("unchecked") // The caller has the stage of that stream.
  <T> Port<T> input(int index) {
    Writing.Stream<T> stream = (Writing.Stream<T>) writing.streams().get(index);
    Codec<EncodedRows<T>> codec =
        EncodedRows.codec(stream.schema(), stream.isFinal() || writing.isPartitioned());
    return new Port<>(
        this,
        index,
        null,
        (from, port) -> new EncodedRows.Way<>(from.edgeTo(port, codec), writing, stream));
  }

  @Override
  void open() {
    written = counter("rows-written");
  }

  @Override
  void restore(Epoch from) {
    if (destination != null) {
      destination.close();
    }
    destination = null;
    saved = from.output(writing.stream());
    delivery = from.delivery(writing.stream());
    omitsEmptyRows = sending != null && sending.endpoint().packsRows();
    start = outputStart(writing.stream(), from, isLive);
    streams = new ArrayList<>();
    writing.streams().forEach(s -> streams.add(new Written<>(s, from)));
  }

  @Override
  void onRound(String clock, Round round, List<Delivery<EncodedRows<?>>> deliveries) {
    rejects = new Batch<>(0);
    lastStamps = null;
    if (destination == null) {
      // Not before the first round, or a task that Storm restarts would cut the file.
      messages =
          sending == null
              ? null
              : new MessageDestination(
                  sending, delivery, saved.rows(), options, this::refuse, host::warn);
      destination = messages == null ? writing.open(saved, start) : messages;
      folder = destination instanceof FolderOutput opened ? opened : null;
    }
    List<Parcel> parcels = senders == null ? List.of() : messages.dealTo(outbox.receivers(senders));
    if (folder == null) {
      write(deliveries);
    } else {
      folder.onRound(round, () -> write(deliveries));
    }
    for (int task = 0; task < parcels.size(); task++) {
      outbox.send(senders, task, new Shipment<>(round, parcels.get(task)));
    }
    destination.flush();
    List<Saved> state = new ArrayList<>();
    if (savesAfter(round)) {
      state.addAll(saver.cut(() -> save(round, deliveries)));
    }
    if (messages != null) {
      state.addAll(messages.handOver(savesAfter(round)));
    }
    Report report = allFinished() ? close() : Report.NOTHING;
    boolean holdsRows = writesAtEnd() && !(allFinished() && isComplete());
    long held = folder == null ? Long.MAX_VALUE : folder.oldestHidden();
    report(clock, round, report.holding(holdsRows ? 0 : held).saving(state).rejecting(rejects));
  }

  private void write(List<Delivery<EncodedRows<?>>> deliveries) {
    List<Batch<?>> batches =
        deliveries.stream().<Batch<?>>map(it -> it.message().stamps()).toList();
    Merge.inOrder(
        batches,
        (batch, from, to) ->
            streams
                .get(deliveries.get(batch).input())
                .write(deliveries.get(batch).message(), from, to));
  }

  private void refuse(String reason) {
    rejects.addLast(new Reject(writing.stream(), Reject.Kind.MALFORMED, reason, null));
  }

  /** Saves the streams of one clock. */
  private List<Saved> save(Round round, List<Delivery<EncodedRows<?>>> deliveries) {
    // After its last round a draft takes its place, so by then it must be on disk.
    Consumer<Runnable> syncing = round.isLast() ? Runnable::run : sync -> saver.later(sync::run);
    FileMark file = writing.isFinal() ? null : destination.mark(syncing);
    byte[] ofFolder = folder == null ? null : folder.save(round);
    return deliveries.stream()
        .map(Delivery::input)
        .distinct()
        .flatMap(input -> streams.get(input).save(file, ofFolder))
        .toList();
  }

  private boolean writesAtEnd() {
    return !tables.isEmpty() || writing.isMadeWhole();
  }

  private boolean isComplete() {
    return !wasInterrupted() || isLive && writesAtEnd();
  }

  private void writeWhatWaited() {
    for (Written<?> stream : streams) {
      if (stream.table != null) {
        if (!hasShownAll) {
          stream.table.writeTo(destination, writing);
        }
        stream.rows = stream.table.size();
        written.inc(stream.rows);
      }
    }
    if (!hasShownAll) {
      destination.complete();
    }
    hasShownAll = !writing.place().canBeCut();
    if (options.takesCheckpoints()) {
      destination.mark();
    }
  }

  /** Whether the run was stopped before it had anything to put in an earlier file's place. */
  private boolean wouldOnlyDestroy() {
    return wasInterrupted()
        && writing.isFinal()
        && !streams.get(0).table.hasChanged()
        && (folder != null || OutputFiles.hasDraft(writing.place(), options));
  }

  private Report close() {
    boolean isVoid = wouldOnlyDestroy();
    if (writesAtEnd() && isComplete() && !isVoid) {
      writeWhatWaited();
    }
    destination.close();
    if (isVoid) {
      OutputFiles.settle(writing.place(), options, false, host);
    } else {
      settle(writing.place(), isComplete());
    }
    return Report.of(
        streams.stream()
            .map(s -> new Report.Figure(s.stream, Report.Measure.WRITTEN, s.rows))
            .toList());
  }
}
