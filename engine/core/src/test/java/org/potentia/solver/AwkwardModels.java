package org.potentia.solver;

import java.util.random.RandomGenerator;
import org.potentia.internal.exact.ExactRewards;
import org.potentia.internal.exact.ExactVector;
import org.potentia.internal.solver.Batch;
import org.potentia.model.Mdp;
import org.potentia.model.MdpBuilder;
import org.potentia.solver.catalogue.Solvers;

/** Small random models that are often periodic, multichain and full of ties. */
public final class AwkwardModels {
  private AwkwardModels() {}

  /** Probabilities are multiples of 1/4, so doubles hold them exactly. */
  public static Mdp draw(RandomGenerator random, int mostStates) {
    int states = random.nextInt(1, mostStates + 1);
    int period = random.nextInt(3) == 0 ? random.nextInt(1, states + 1) : 1;
    boolean downhill = period == 1 && random.nextBoolean();
    int stochasticInFour = random.nextInt(4);
    MdpBuilder builder = Mdp.builder().numberedStates(states);
    for (int state = 0; state < states; state++) {
      for (int action = random.nextInt(3); action >= 0; action--) {
        int choice = builder.choice(state, "a" + action);
        int outcomes = random.nextInt(4) < stochasticInFour ? 2 << random.nextInt(2) : 1;
        for (int outcome = 0; outcome < outcomes; outcome++) {
          int next;
          do {
            next = random.nextInt(downhill ? Math.min(states, state + 2) : states);
          } while (next % period != (state + 1) % period);
          builder.add(choice, next, 1.0 / outcomes);
        }
      }
    }
    return builder.build();
  }

  /** Solves a lane for each reward function, and returns the proven bound. */
  public static double solve(Batch batch, double[][] rewards) {
    for (int lane = 0; lane < rewards.length; lane++) {
      for (int state = 0; state < rewards[lane].length; state++) {
        batch.rewards().set(batch.problem().structure().row(state), lane, rewards[lane][state]);
      }
    }
    return batch.solve(rewards.length);
  }

  /** Ranks the actions of a batch that was solved for these rewards. */
  public static void rank(Batch batch, double[][] rewards, long[] sure, long[] possible) {
    var exact =
        new ExactRewards(lane -> ExactVector.of(state -> rewards[(int) lane][state], 0), 0, false);
    Solvers.ranker(batch, exact).rank(0, rewards.length, sure, possible);
  }

  /** Multiples of 1/2^k in [0, 1]; for small k, many are equal. */
  public static double[] rewards(RandomGenerator random, int states) {
    int steps = 1 << new int[] {0, 0, 1, 12}[random.nextInt(4)];
    return random.ints(states, 0, steps + 1).mapToDouble(k -> (double) k / steps).toArray();
  }
}
