package cqlgen.runtime.recovery;

import static java.nio.charset.StandardCharsets.UTF_8;

import cqlgen.runtime.run.Folders;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.UUID;

/**
 * The board of a run on a cluster: small files in a folder of the run's own, inside the state
 * folder. They mean nothing to a later run. Each user has an instance to itself.
 */
public final class FolderBoard implements Board {
  private static final String PREFIX = "run-";
  private static final String ORDERS = "orders";
  private static final String STOP = "stop";
  private static final String RECEIPT = "receipt-";
  private static final long RECENT_NANOS = 50_000_000;

  private final Path folder;
  private Orders recent;
  private long readAt = System.nanoTime() - RECENT_NANOS;
  private boolean tidied;

  public FolderBoard(Path stateFolder, String runId) {
    folder = stateFolder.resolve(PREFIX + runId);
  }

  @Override
  public Orders orders() throws IOException {
    byte[] bytes = read(ORDERS);
    readAt = System.nanoTime();
    recent = bytes == null ? null : Orders.of(bytes);
    return recent;
  }

  @Override
  public Orders recentOrders() throws IOException {
    return System.nanoTime() - readAt < RECENT_NANOS ? recent : orders();
  }

  /** Whoever posts holds the state folder, and so clears away what earlier runs have left. */
  @Override
  public void post(Orders orders) throws IOException {
    write(ORDERS, orders.toBytes());
    if (tidied) {
      return;
    }
    tidied = true;
    try (DirectoryStream<Path> runs = Files.newDirectoryStream(folder.getParent(), PREFIX + "*")) {
      for (Path run : runs) {
        if (!run.equals(folder) && Files.exists(run.resolve(ORDERS))) {
          Folders.remove(run);
        }
      }
    }
  }

  @Override
  public void raiseAlarm(long epoch, String reason) throws IOException {
    write("alarm-" + epoch, reason.getBytes(UTF_8));
  }

  @Override
  public String alarm(long epoch) throws IOException {
    byte[] reason = read("alarm-" + epoch);
    return reason == null ? null : new String(reason, UTF_8);
  }

  @Override
  public boolean claim(int task, long epoch) throws IOException {
    boolean isFirst = !hasClaimed(task, epoch);
    write("claim-" + task, Long.toString(epoch).getBytes(UTF_8));
    return isFirst;
  }

  @Override
  public boolean hasClaimed(int task, long epoch) throws IOException {
    return Arrays.equals(Long.toString(epoch).getBytes(UTF_8), read("claim-" + task));
  }

  @Override
  public void leave(String promise, byte[] receipt) throws IOException {
    write(RECEIPT + promise, receipt);
  }

  @Override
  public byte[] collect(String promise) throws IOException {
    byte[] receipt = read(RECEIPT + promise);
    if (receipt != null) {
      Files.delete(folder.resolve(RECEIPT + promise));
    }
    return receipt;
  }

  /** Asks the run to take a last checkpoint and end. */
  public void askToStop() throws IOException {
    write(STOP, new byte[0]);
  }

  @Override
  public boolean isAskedToStop() {
    return Files.exists(folder.resolve(STOP));
  }

  private byte[] read(String name) throws IOException {
    try {
      byte[] bytes = Files.readAllBytes(folder.resolve(name));
      // A machine that lost its power can leave a renamed file empty.
      return bytes.length == 0 ? null : bytes;
    } catch (NoSuchFileException absent) {
      return null;
    }
  }

  private void write(String name, byte[] bytes) throws IOException {
    Path side = OwnerOnly.makeFolder(folder).resolve(UUID.randomUUID() + ".part");
    Files.move(Files.write(side, bytes), folder.resolve(name), StandardCopyOption.ATOMIC_MOVE);
  }
}
