package org.potentia.spark;

import java.io.Serializable;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.SequencedMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Supplier;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.broadcast.Broadcast;
import org.potentia.estimate.Recipe;
import org.potentia.estimate.Subject;
import org.potentia.internal.estimate.BatchListener;
import org.potentia.internal.estimate.LocalWorker;
import org.potentia.internal.estimate.PartialBlock;
import org.potentia.internal.estimate.Tally;
import org.potentia.internal.lanes.NoRoomError;
import org.potentia.internal.run.Estimation;
import org.potentia.internal.store.Task;
import org.potentia.model.BadInputException;
import org.potentia.model.Model;

/**
 * What an executor runs: the tally of samples {@code from} to {@code to - 1}.
 *
 * @param arithmetic the driver's, which the executor's must equal
 * @param isPiece whether they are a piece of a block, which is only summed
 */
record SliceTask(
    Broadcast<Model> model,
    Broadcast<Recipe> recipe,
    String arithmetic,
    long from,
    long to,
    boolean isPiece)
    implements Function<Integer, SliceTask.Outcome> {

  /** An executor keeps its latest models and plans, and their workspaces, between slices. */
  private static final int KEPT = 4;

  private static final SequencedMap<Object, Subject> SUBJECTS = new LinkedHashMap<>();
  private static final SequencedMap<Object, Planned> PLANS = new LinkedHashMap<>();

  sealed interface Outcome extends Serializable {}

  record Tallied(Tally tally) implements Outcome {}

  record Summed(PartialBlock partialBlock) implements Outcome {}

  /** The slice would fail again, so Spark is not to retry it. */
  record Failed(RuntimeException cause) implements Outcome {}

  private record Planned(Task task, Deque<LocalWorker> idle) {}

  @Override
  public Outcome call(Integer partition) {
    Model received = model.value();
    Recipe wanted = recipe.value();
    try {
      Subject subject = kept(SUBJECTS, received, () -> new Subject(received));
      return tally(
          kept(
              PLANS,
              new Key(received, recipe.id()),
              () -> new Planned(Estimation.task(subject, wanted), new ConcurrentLinkedDeque<>())));
    } catch (RuntimeException e) {
      return new Failed(e);
    } catch (NoRoomError e) {
      // Spark would end the executor, and start another that fails alike.
      return new Failed(
          new BadInputException(
              "on an executor, "
                  + e.getMessage()
                  + "; an executor's memory is spark.executor.memory and spark.executor.memoryOverhead"));
    }
  }

  /** A broadcast's number alone could come from an earlier context in the same JVM. */
  private record Key(Model model, long recipe) {}

  private Outcome tally(Planned planned) {
    String own = SparkWorkerPool.arithmetic(planned.task);
    if (!own.equals(arithmetic)) {
      return new Failed(
          SparkWorkerPool.stop(
              "an executor runs %s, and the driver %s, which would change the last digits; give"
                      .formatted(own, arithmetic)
                  + " both the same Java option -XX:MaxVectorSize, or sweep with 'kernel: scalar'",
              null));
    }
    LocalWorker idle = planned.idle.poll();
    LocalWorker localWorker = idle != null ? idle : new LocalWorker(planned.task.job());
    Outcome outcome = work(localWorker, planned.task.job().quantities());
    planned.idle.push(localWorker);
    return outcome;
  }

  private Outcome work(LocalWorker localWorker, int quantities) {
    if (isPiece) {
      var partialBlock = new PartialBlock(quantities);
      localWorker.sum(from, to, partialBlock, BatchListener.NONE);
      return new Summed(partialBlock);
    }
    var tally = new Tally(quantities);
    localWorker.tally(from, to, tally, BatchListener.NONE);
    return new Tallied(tally);
  }

  private static <T> T kept(SequencedMap<Object, T> cache, Object key, Supplier<T> maker) {
    synchronized (cache) {
      T value = cache.computeIfAbsent(key, _ -> maker.get());
      cache.putLast(key, value);
      if (cache.size() > KEPT) {
        cache.pollFirstEntry();
      }
      return value;
    }
  }
}
