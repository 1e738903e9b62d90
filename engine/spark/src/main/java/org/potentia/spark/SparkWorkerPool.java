package org.potentia.spark;

import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.util.ShutdownHookManager;
import org.jspecify.annotations.Nullable;
import org.potentia.estimate.Recipe;
import org.potentia.internal.estimate.BatchListener;
import org.potentia.internal.estimate.Job;
import org.potentia.internal.estimate.PartialBlock;
import org.potentia.internal.estimate.Scheduler;
import org.potentia.internal.estimate.Tally;
import org.potentia.internal.estimate.Worker;
import org.potentia.internal.lanes.LaneType;
import org.potentia.internal.run.WorkerPool;
import org.potentia.internal.store.RunFailure;
import org.potentia.internal.store.Task;
import org.potentia.model.BadInputException;
import org.potentia.model.Model;
import org.potentia.spark.SliceTask.Failed;
import org.potentia.spark.SliceTask.Outcome;
import org.potentia.spark.SliceTask.Summed;
import org.potentia.spark.SliceTask.Tallied;

/** Each of the scheduler's threads sends a slice to Spark, and waits for its tally. */
final class SparkWorkerPool implements WorkerPool {
  /** One slice runs on each core while the next waits, so cores never wait for the driver. */
  private static final int SLICES_PER_CORE = 2;

  /** Half of this is the wait in the queue. A task costs the driver a few milliseconds. */
  private static final Duration SLICE = Duration.ofSeconds(4);

  private static final String EXECUTOR_WAIT = "spark.potentia.executorWait";
  private static final Duration SILENT_WAIT = Duration.ofSeconds(15);

  private final String master;

  // Spark frees a broadcast once the driver has let go of it.
  private final Map<Model, Broadcast<Model>> models =
      Collections.synchronizedMap(new WeakHashMap<>());
  private final Map<Job, Broadcast<Recipe>> recipes =
      Collections.synchronizedMap(new WeakHashMap<>());
  private @Nullable JavaSparkContext context;

  /** When there last was an executor, or else when the first was wanted. */
  private @Nullable Instant served;

  SparkWorkerPool(String master) {
    this.master = master;
  }

  /** All that decides how a job's numbers are rounded, on the machine that calls this. */
  static String arithmetic(Task task) {
    boolean fused = task.settings().vectors() && LaneType.FLOAT.roundoff() < Math.ulp(1f);
    return task.machinery() + " in batches of " + task.job().width() + (fused ? ", fused" : "");
  }

  @Override
  public int threads() {
    JavaSparkContext spark = context();
    // Executors may still be on their way, so count those that were asked for as well.
    int cores = spark.defaultParallelism();
    cores = Math.max(cores, spark.getConf().getInt("spark.cores.max", 0));
    int executors = spark.getConf().getInt("spark.executor.instances", 0);
    cores = Math.max(cores, executors * spark.getConf().getInt("spark.executor.cores", 1));
    return Math.min(Scheduler.MAX_THREADS, SLICES_PER_CORE * cores);
  }

  @Override
  public WorkerPool here() {
    return WorkerPool.local(Runtime.getRuntime().availableProcessors());
  }

  @Override
  public Duration slice() {
    return SLICE;
  }

  /** Spark itself would wait for ever, and say so only in its log. */
  @Override
  public void watch(Consumer<String> notes) throws RunFailure {
    JavaSparkContext spark = context();
    // The driver is listed among the executors.
    if (served == null
        || spark.isLocal()
        || spark.sc().statusTracker().getExecutorInfos().length > 1) {
      served = Instant.now();
    }
    Duration waited = Duration.between(served, Instant.now());

    SparkConf conf = spark.getConf();
    long most = conf.getTimeAsSeconds(EXECUTOR_WAIT, "10min");
    String check =
        "check that %s has workers with free cores, JDK 25 and spark.executor.memory=%s"
            .formatted(master, conf.get("spark.executor.memory", "1g"));
    if (waited.toSeconds() >= Math.max(1, most)) {
      throw new RunFailure(
          "no Spark executor has started in %d seconds; %s, or raise %s"
              .formatted(most, check, EXECUTOR_WAIT),
          null);
    }
    if (waited.compareTo(SILENT_WAIT) >= 0) {
      notes.accept("waiting up to " + most + " seconds for a Spark executor; " + check);
    }
  }

  @Override
  public Worker worker(Task task) {
    return new Worker() {
      @Override
      public void tally(long from, long to, Tally tally, BatchListener listener) {
        tally.add(((Tallied) submit(task, from, to, false)).tally());
      }

      @Override
      public void sum(long from, long to, PartialBlock partialBlock, BatchListener listener) {
        partialBlock.add(((Summed) submit(task, from, to, true)).partialBlock());
      }
    };
  }

  private Outcome submit(Task task, long from, long to, boolean isPiece) {
    JavaSparkContext spark = context();
    String arithmetic = arithmetic(task);
    Outcome outcome;
    try {
      var slice =
          new SliceTask(
              models.computeIfAbsent(task.subject().model(), spark::broadcast),
              recipes.computeIfAbsent(task.job(), _ -> spark.broadcast(task.recipe())),
              arithmetic,
              from,
              to,
              isPiece);
      outcome = spark.parallelize(List.of(0), 1).map(slice).collect().getFirst();
    } catch (Exception e) {
      // Spark's exceptions are checked ones that Scala does not declare.
      throw ShutdownHookManager.inShutdown()
          ? new CancellationException()
          : stop("Spark failed (" + firstLine(e) + "); run the same command again to resume", e);
    }
    if (outcome instanceof Failed(RuntimeException cause)) {
      throw cause;
    }
    return outcome;
  }

  static UncheckedIOException stop(String message, @Nullable Throwable cause) {
    return new UncheckedIOException(new RunFailure(message, cause));
  }

  private static String firstLine(Exception e) {
    return String.valueOf(e.getMessage()).lines().findFirst().orElse("");
  }

  private synchronized JavaSparkContext context() {
    if (context == null) {
      var configuration = Configuration.of(master);
      try {
        context = new JavaSparkContext(configuration);
      } catch (Exception e) {
        throw new BadInputException(
            "--spark %s: %s; give a master such as local[2] or spark://host:7077"
                .formatted(master, firstLine(e)),
            e);
      }
    }
    return context;
  }

  @Override
  public synchronized void close() {
    if (context != null) {
      context.close();
    }
  }
}
