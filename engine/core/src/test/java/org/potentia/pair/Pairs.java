package org.potentia.pair;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.potentia.estimate.Monitor;
import org.potentia.estimate.Recipe;
import org.potentia.estimate.Subject;
import org.potentia.internal.estimate.Job;
import org.potentia.internal.estimate.JobThreads;
import org.potentia.table.Table;

/** Runs recipes and reads results, for tests. */
final class Pairs {
  private Pairs() {}

  static Table run(Subject subject, Recipe recipe) {
    return run(subject, recipe, 1);
  }

  /** The rows are copied, since a job's table works them out at each reading. */
  static Table run(Subject subject, Recipe recipe, int threads) {
    Job job = recipe.prepare(subject);
    try (var jobThreads = new JobThreads(job, threads, Monitor.NONE)) {
      Table table = job.table(jobThreads.complete(recipe.settings()));
      return new Table(table.columns(), List.copyOf(table.rows()));
    }
  }

  static double[] column(Table table, String name) {
    return IntStream.range(0, table.rows().size())
        .mapToDouble(i -> table.number(i, name))
        .toArray();
  }

  /** The next states' probabilities, by {@code state h a}. */
  static Map<String, Map<String, Double>> dynamics(JointModel joint) {
    List<String> names = joint.model().mdp().stateNames();
    Map<String, Map<String, Double>> dynamics = new TreeMap<>();
    for (int state = 0; state < names.size(); state++) {
      List<String> actionsH = joint.actions(Agent.H, state);
      List<String> actionsA = joint.actions(Agent.A, state);
      for (int h = 0; h < actionsH.size(); h++) {
        for (int a = 0; a < actionsA.size(); a++) {
          Map<String, Double> next = new TreeMap<>();
          joint.outcomes(state, h, a, (target, share) -> next.put(names.get(target), share));
          dynamics.put(String.join(" ", names.get(state), actionsH.get(h), actionsA.get(a)), next);
        }
      }
    }
    return dynamics;
  }
}
