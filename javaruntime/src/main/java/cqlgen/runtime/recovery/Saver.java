package cqlgen.runtime.recovery;

import cqlgen.runtime.run.Options;
import cqlgen.runtime.run.RunFailure;
import cqlgen.runtime.state.Saved;
import cqlgen.runtime.state.State;
import cqlgen.runtime.state.StateWriter;
import cqlgen.runtime.state.Sweep;
import java.io.IOException;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Does the slow part of one task's checkpoints in one epoch, on a thread of its own. At a cut the
 * task reports only a promise, and the coordinator waits for its {@link Receipt} on the board.
 */
public final class Saver implements AutoCloseable {
  /** Work that a checkpoint needs done. */
  @FunctionalInterface
  public interface Chore {
    void run() throws IOException, InterruptedException;
  }

  /** A slice of a sweep lasts as long as the round before it did, within these bounds. */
  private static final long SHORTEST_SLICE_NANOS = 2_000_000;

  private static final long LONGEST_SLICE_NANOS = 10_000_000;

  /** They cost time to find, so only a run that is measured does. */
  private static final List<GarbageCollectorMXBean> COLLECTORS =
      CheckpointLog.FILE.isEmpty() ? List.of() : ManagementFactory.getGarbageCollectorMXBeans();

  final Options options;

  private final Board board;
  private final long epoch;
  private final String name;
  private final Consumer<Throwable> onFailure;

  /** It is fair, so that rounds and slices take turns. It guards the state, and the figures. */
  private final Lock turn = new ReentrantLock(true);

  /** It starts its thread only for the first chore. */
  private final ExecutorService thread = Executors.newSingleThreadExecutor(Saver::newThread);

  private final AtomicInteger unkept = new AtomicInteger();
  private volatile boolean isClosed;

  private List<Chore> chores = new ArrayList<>();
  private int writers;
  private long cuts;
  private long roundBegan;
  private long longestRound;

  /** What the chores of the oldest promise have taken so far. Only the thread uses it. */
  private Receipt spent = Receipt.NOTHING;

  /** The board is for its own thread. */
  public Saver(Options options, Board board, long epoch, int task, Consumer<Throwable> onFailure) {
    this.options = options;
    this.board = board;
    this.epoch = epoch;
    this.name = epoch + "-" + task;
    this.onFailure = onFailure;
  }

  private static Thread newThread(Runnable work) {
    Thread thread = new Thread(work, "cqlgen-saver");
    thread.setDaemon(true);
    return thread;
  }

  /** Begins to note the changes of some state, which is still empty. */
  public EntriesWriter track(List<State> states) {
    return new EntriesWriter(this, name + "-" + writers++, states);
  }

  /** Keeps sweeps away from the state, until {@link #endRound}. */
  public void beginRound() {
    roundBegan = System.nanoTime();
    turn.lock();
  }

  public void endRound() {
    if (unkept.get() > 0) {
      longestRound = Math.max(longestRound, System.nanoTime() - roundBegan);
    }
    turn.unlock();
  }

  /** Has the task save its state, within a round, and adds a promise if any chores are left. */
  public List<Saved> cut(Supplier<List<Saved>> save) {
    long began = System.nanoTime();
    long ownBegan = ownTime();
    cuts++;
    List<Saved> saved = new ArrayList<>(save.get());
    // The coordinator may pass over a cut, so a later one answers for its chores too.
    if (!chores.isEmpty() || unkept.get() > 0) {
      String promise = name + "-" + cuts;
      saved.add(Saved.of(Saved.Kind.PROMISE, promise, new StateWriter()));
      List<Chore> due = chores;
      chores = new ArrayList<>();
      long pause = ownTime() - ownBegan;
      unkept.incrementAndGet();
      thread.execute(() -> guarded(() -> keep(promise, due, began, pause)));
    }
    return saved;
  }

  /** The number of the cut that is being taken. */
  long cuts() {
    return cuts;
  }

  /** Leaves a chore of the cut that is being taken to the thread. */
  public void later(Chore chore) {
    chores.add(chore);
  }

  private void keep(String promise, List<Chore> due, long began, long pause)
      throws IOException, InterruptedException {
    spent = Receipt.NOTHING;
    for (Chore chore : due) {
      chore.run();
    }
    turn.lock();
    long gap = longestRound;
    longestRound = 0;
    turn.unlock();
    Receipt receipt = spent.and(new Receipt(0, true, pause, gap, System.nanoTime() - began));
    board.leave(promise, Receipt.CODEC.encode(receipt, new StateWriter()));
    unkept.decrementAndGet();
  }

  /** Adds a sweep to a file. It holds up the task only to encode, and not to write. */
  void write(Sweep sweep, EntriesFile file) throws IOException, InterruptedException {
    long before = file.bytes();
    long pause = 0;
    try (EntriesFile.Appender out = file.append()) {
      for (boolean isDone = false; !isDone; sweep.drain(out::add)) {
        long asked = System.nanoTime();
        // A long round writes many entries itself, which must not pile up.
        while (!turn.tryLock(LONGEST_SLICE_NANOS, TimeUnit.NANOSECONDS)) {
          sweep.drain(out::add);
        }
        try {
          pause = Math.max(pause, slice(sweep, asked));
          isDone = sweep.isDone();
        } finally {
          turn.unlock();
        }
      }
      out.end();
    }
    spent = spent.and(new Receipt(file.bytes() - before, before == 0, pause, 0, 0));
  }

  /** Returns how long it took. */
  private long slice(Sweep sweep, long asked) {
    if (isClosed) {
      throw new CancellationException();
    }
    long began = System.nanoTime();
    long ownBegan = ownTime();
    long length = Math.max(SHORTEST_SLICE_NANOS, Math.min(began - asked, LONGEST_SLICE_NANOS));
    while (!sweep.isDone() && System.nanoTime() - began < length) {
      sweep.step();
    }
    return ownTime() - ownBegan;
  }

  /** A time that stands still while Java collects garbage, which would stop events anyway. */
  private static long ownTime() {
    long millis = 0;
    for (GarbageCollectorMXBean collector : COLLECTORS) {
      millis += collector.getCollectionTime();
    }
    return System.nanoTime() - TimeUnit.MILLISECONDS.toNanos(millis);
  }

  /** No promise is kept after one that has failed. */
  private void guarded(Chore work) {
    try {
      if (!isClosed) {
        work.run();
      }
    } catch (IOException unwritable) {
      fail(RunFailure.cannotCheckpoint(options.recovery().given(), unwritable));
    } catch (InterruptedException | RuntimeException | VirtualMachineError failure) {
      fail(failure);
    }
  }

  /** A task whose epoch is over may find its files removed, which is no failure of the run. */
  private void fail(Throwable failure) {
    boolean counts = !isClosed && isCurrent();
    if (counts) {
      onFailure.accept(failure);
    }
    isClosed = true;
  }

  private boolean isCurrent() {
    try {
      Orders orders = board.orders();
      return orders != null && orders.epoch() == epoch;
    } catch (IOException unreadable) {
      return true;
    }
  }

  /** Whether it keeps no more promises. */
  boolean isClosed() {
    return isClosed;
  }

  /** Gives up what is still to be written. */
  @Override
  public void close() {
    isClosed = true;
    thread.shutdown();
  }
}
