package org.potentia.spark;

import java.io.Serializable;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.SequencedMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Supplier;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.broadcast.Broadcast;
import org.potentia.estimate.Monitor;
import org.potentia.estimate.Recipe;
import org.potentia.estimate.Subject;
import org.potentia.estimate.Subtotal;
import org.potentia.estimate.Tallier;
import org.potentia.estimate.Tally;
import org.potentia.lanes.NoRoomError;
import org.potentia.model.BadInputException;
import org.potentia.model.Model;
import org.potentia.run.Estimation;
import org.potentia.store.Task;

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

  record Summed(Subtotal subtotal) implements Outcome {}

  /** The job itself threw. It would do so again, so Spark is not to retry it. */
  record Failed(RuntimeException cause) implements Outcome {}

  /** This executor would round differently. */
  record Mismatched(String arithmetic) implements Outcome {}

  private record Planned(Task task, Deque<Tallier> idle) {}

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
    String own = SparkWorkforce.arithmetic(planned.task);
    if (!own.equals(arithmetic)) {
      return new Mismatched(own);
    }
    Tallier idle = planned.idle.poll();
    Tallier tallier = idle != null ? idle : new Tallier(planned.task.job());
    Outcome outcome = work(tallier, planned.task.job().quantities());
    planned.idle.push(tallier);
    return outcome;
  }

  private Outcome work(Tallier tallier, int quantities) {
    if (isPiece) {
      var subtotal = new Subtotal(quantities);
      tallier.sum(from, to, subtotal, Monitor.NONE);
      return new Summed(subtotal);
    }
    var tally = new Tally(quantities);
    tallier.tally(from, to, tally, Monitor.NONE);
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
