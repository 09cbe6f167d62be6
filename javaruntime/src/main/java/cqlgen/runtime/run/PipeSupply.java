package cqlgen.runtime.run;

import cqlgen.runtime.format.Chunk;
import cqlgen.runtime.round.Progress;
import cqlgen.runtime.round.Segment;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;

/** Reads a pipe on a thread of its own, since a spout must not block. */
final class PipeSupply<T> implements Supply<T> {
  private static final int CHUNKS_AHEAD = 4;

  private final Reading<T> reading;
  private final BlockingQueue<Chunk<T>> chunks = new ArrayBlockingQueue<>(CHUNKS_AHEAD);
  private final Thread thread;
  private volatile List<String> unseen = List.of();
  private volatile boolean stopped;
  private volatile Throwable failure;

  PipeSupply(Reading<T> reading, Progress from) {
    this.reading = reading;
    thread = new Thread(() -> read(from), "read " + reading.stream());
    thread.setDaemon(true);
    thread.start();
  }

  private void read(Progress from) {
    try (FileSupply<T> pipe = new FileSupply<>(reading, from)) {
      for (Chunk<T> chunk = pipe.poll(0); chunk != null; chunk = pipe.poll(0)) {
        unseen = pipe.unseen();
        chunks.put(chunk);
      }
    } catch (IOException | RuntimeException | VirtualMachineError thrown) {
      failure = thrown;
    } catch (InterruptedException closed) {
      Thread.currentThread().interrupt();
    }
    stopped = true;
  }

  @Override
  public List<Segment.Partition> partitions() {
    return Supply.single(reading.place().name(StandardStream.INPUT));
  }

  @Override
  public Chunk<T> poll(int partition) throws IOException {
    if (failure != null && chunks.isEmpty()) {
      throw new IOException(RunFailure.describe(failure), failure);
    }
    return chunks.poll();
  }

  @Override
  public boolean hasEnded(int partition) {
    return stopped && failure == null && chunks.isEmpty();
  }

  @Override
  public List<String> unseen() {
    return unseen;
  }

  @Override
  public void close() {
    thread.interrupt();
  }
}
