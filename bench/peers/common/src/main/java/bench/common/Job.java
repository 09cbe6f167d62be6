package bench.common;

import java.nio.file.Path;

/** A peer's command line: {@code WORKLOAD OUT CALLS [PLACES]}. Only the join has places. */
public record Job(String workload, Path out, Path calls, Path places) {
  /** Half of billing's window, in milliseconds. */
  public static final long HALF_DAY = 12 * 60 * 60 * 1000;

  /** What a peer does with a job. */
  public interface Peer {
    void run(Job job) throws Exception;
  }

  /** Runs the job and ends the process, which the engines' threads would keep alive. */
  public static void run(String[] args, Peer peer) {
    try {
      Path places = args.length > 3 ? Path.of(args[3]) : null;
      peer.run(new Job(args[0], Path.of(args[1]), Path.of(args[2]), places));
    } catch (Throwable failure) {
      failure.printStackTrace();
      Runtime.getRuntime().halt(1);
    }
    Runtime.getRuntime().halt(0);
  }

  public IllegalArgumentException unsupported() {
    return new IllegalArgumentException("this engine has no workload " + workload);
  }
}
