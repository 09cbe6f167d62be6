package cqlgen.runtime.recovery;

import cqlgen.runtime.connector.Outage;
import cqlgen.runtime.round.Round;
import cqlgen.runtime.run.Commits;
import cqlgen.runtime.run.Console;
import cqlgen.runtime.run.InputCheck;
import cqlgen.runtime.run.Options;
import cqlgen.runtime.run.Reading;
import cqlgen.runtime.run.RunFailure;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * Holds the state folder, asks for checkpoints and commits them, and answers an alarm with a new
 * epoch. It does all this on one thread of its own, so no epoch begins in mid-commit.
 */
public final class Coordinator implements AutoCloseable {
  private static final long POLL_MILLIS = 100;

  /** A checkpoint for held rows follows the last after so many times what that took to write. */
  private static final long HELD_SHARE = 5;

  /** A worker that Storm has given up on, or one of a replaced topology, may linger this long. */
  private static final Duration LOCK_PATIENCE = Duration.ofMinutes(2);

  /**
   * A snapshot on its way to disk.
   *
   * @param outcome whether it is safe or, for the last, whether the run is over
   */
  private record Delivery(
      Epoch.Stamp epoch,
      PendingCheckpoint.Snapshot snapshot,
      Round.Flow flow,
      CompletableFuture<Boolean> outcome) {
    boolean isLast() {
      return flow == Round.Flow.ENDED;
    }
  }

  private final Outline outline;
  private final Options options;
  private final Board board;
  private final Console console;
  private final Commits offsets;
  private final BlockingQueue<Delivery> deliveries = new LinkedBlockingQueue<>();
  private final CompletableFuture<Boolean> failed = new CompletableFuture<>();

  private volatile boolean closed;
  private volatile boolean changed;
  private volatile boolean isHurried;
  private volatile boolean isUrgent;
  private Orders orders;
  private Publications publications;
  private long rested;
  private Archive archive;
  private boolean awaitsSnapshot;
  private long requestDue;
  private boolean rehearsedEnd;

  private Coordinator(Outline outline, Board board, Console console) {
    this.outline = outline;
    this.options = outline.options();
    this.board = board;
    this.console = console;
    this.offsets =
        new Commits(
            outline.inputs().stream().<Reading<?>>map(InputCheck::reading).toList(), console);
  }

  /** Begins an epoch, and goes on until it is closed or fails. */
  public static Coordinator start(
      Outline outline, Board board, Console console, Consumer<Throwable> onFailure) {
    Coordinator coordinator = new Coordinator(outline, board, console);
    Thread thread = new Thread(() -> coordinator.run(onFailure), "cqlgen-coordinator");
    thread.setDaemon(true);
    thread.start();
    return coordinator;
  }

  /** Notes that there is something for the next checkpoint to save. */
  public void noteChange() {
    changed = true;
  }

  /** Has the next checkpoint taken early, since rows wait for it. If they are many, at once. */
  public void hurry(boolean areMany) {
    isUrgent |= areMany;
    isHurried = true;
  }

  /**
   * Commits a checkpoint soon, unless its epoch is over by then. The result tells whether it did.
   */
  public CompletableFuture<Boolean> commit(
      Epoch.Stamp epoch, PendingCheckpoint.Snapshot snapshot, boolean isBeforeEnd) {
    Round.Flow flow = isBeforeEnd ? Round.Flow.SAVES_BEFORE_END : Round.Flow.SAVES;
    return deliver(new Delivery(epoch, snapshot, flow, new CompletableFuture<>()));
  }

  /** Commits the last checkpoint. It returns false if the run has failed, or is rolled back. */
  public boolean finish(Epoch.Stamp epoch, PendingCheckpoint.Snapshot snapshot) {
    return deliver(new Delivery(epoch, snapshot, Round.Flow.ENDED, new CompletableFuture<>()))
        .join();
  }

  private CompletableFuture<Boolean> deliver(Delivery delivery) {
    deliveries.add(delivery);
    return delivery.outcome().applyToEither(failed, outcome -> outcome);
  }

  @Override
  public void close() {
    closed = true;
  }

  private void run(Consumer<Throwable> onFailure) {
    try {
      coordinate();
    } catch (IOException unwritable) {
      onFailure.accept(RunFailure.cannotCheckpoint(options.recovery().given(), unwritable));
    } catch (InterruptedException | RuntimeException | VirtualMachineError failure) {
      onFailure.accept(failure);
    } finally {
      failed.complete(false);
      FolderLock.release(options);
      offsets.close();
    }
  }

  private void coordinate() throws IOException, InterruptedException {
    FolderLock.take(options, LOCK_PATIENCE);
    orders = board.orders();
    rollBack(orders == null ? null : "the task that takes checkpoints was restarted");
    long poll = Math.min(POLL_MILLIS, options.recovery().everyMillis());
    while (!closed) {
      Delivery delivery = deliveries.poll(poll, TimeUnit.MILLISECONDS);
      if (delivery == null) {
        lookAround();
      } else {
        delivery.outcome().complete(delivery.epoch().number() == orders.epoch() && save(delivery));
      }
    }
  }

  private void lookAround() throws IOException {
    String alarm = board.alarm(orders.epoch());
    if (alarm != null) {
      rollBack(alarm);
    } else if (!orders.stops() && board.isAskedToStop()) {
      post(orders.checkpoints(), orders.hasSaved(), true);
    } else if (!awaitsSnapshot && isDue(System.currentTimeMillis())) {
      request();
    }
  }

  private boolean isDue(long now) {
    return (changed || publications.isDue(now))
        && (now >= requestDue || isUrgent || isHurried && now >= rested);
  }

  /** Begins an epoch from the newest checkpoint. Without a reason, nothing has gone wrong. */
  private void rollBack(String reason) throws IOException {
    if (reason != null) {
      console.warn(reason + "; going back to the last checkpoint");
      outline.inputs().stream()
          .filter(input -> !input.filing().canReplay())
          .map(input -> input.reading().stream())
          .forEach(name -> console.warn("what " + name + " has delivered since then is lost"));
    }
    // What there is to say about a first start has been said by its check.
    Start start =
        Outage.outlast(console::warn, () -> outline.start(reason == null ? line -> {} : console));
    long epoch = Math.max(orders == null ? 0 : orders.epoch() + 1, System.currentTimeMillis());
    archive = new Archive(new Store(options.recovery()), board, epoch, start.checkpoint());
    publications = new Publications(outline);
    orders = new Orders(epoch, start, 0, false, board.isAskedToStop());
    request();
  }

  /** A rehearsal's clocks choose their own moments. */
  private void request() throws IOException {
    changed = false;
    isHurried = false;
    isUrgent = false;
    awaitsSnapshot = true;
    requestDue = System.currentTimeMillis() + options.recovery().everyMillis();
    long checkpoints = options.recovery().rehearses() ? 0 : orders.checkpoints() + 1;
    post(checkpoints, orders.hasSaved(), orders.stops());
  }

  private void post(long checkpoints, boolean hasSaved, boolean stops) throws IOException {
    orders = new Orders(orders.epoch(), orders.start(), checkpoints, hasSaved, stops);
    board.post(orders);
  }

  /** Returns the delivery's outcome. */
  private boolean save(Delivery delivery) throws IOException, InterruptedException {
    long began = System.currentTimeMillis();
    PendingCheckpoint.Snapshot snapshot = delivery.snapshot();
    Checkpoint checkpoint =
        new Checkpoint(
            snapshot.nextRound(),
            delivery.epoch().startedAt(),
            options.recovery().resets(),
            snapshot.saved());
    if (!archive.commit(checkpoint, delivery.isLast(), () -> closed)) {
      return false;
    }
    rested = began + (1 + HELD_SHARE) * (System.currentTimeMillis() - began);
    if (!orders.hasSaved()) {
      post(orders.checkpoints(), true, orders.stops());
    }
    publications.follow(checkpoint);
    offsets.commit(snapshot.positions());
    if (delivery.flow() == Round.Flow.SAVES_BEFORE_END) {
      // Nobody asked for it, and its clock does not wait to be rolled back.
      return true;
    }
    awaitsSnapshot = false;
    if (options.recovery().rehearses() && !(delivery.isLast() && rehearsedEnd)) {
      rehearsedEnd = delivery.isLast();
      rollBack(null);
      return !delivery.isLast();
    }
    if (delivery.isLast()) {
      close();
      FolderLock.release(options);
    }
    return true;
  }
}
