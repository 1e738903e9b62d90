package org.potentia.internal.solver.policy;

import org.potentia.internal.estimate.Worker;
import org.potentia.model.Mdp;
import org.potentia.solver.SampleSolver;

/**
 * Howard's policy iteration, exact up to rounding. Its time hardly depends on the discount. Between
 * two evaluations it improves the policy in place, for about as long as an evaluation takes.
 */
public final class PolicyIteration implements SampleSolver {
  /** In nanoseconds: a state in a round, a transition in a sweep, and a step of elimination. */
  private static final double STATE_COST = 40;

  private static final double TRANSITION_COST = 2;
  private static final double STEP_COST = 1;

  @Override
  public String name() {
    return "policy-iteration";
  }

  @Override
  public Worker newWorker(Mdp mdp, double gamma) {
    return new Improver(mdp, gamma);
  }

  /** About the nanoseconds that these rewards take, by counting. The times are from one machine. */
  public static double cost(Mdp mdp, double gamma, double[] rewards) {
    var improver = new Improver(mdp, gamma);
    improver.solve(rewards, 0, new double[rewards.length]);
    return improver.cost;
  }

  /** The {@link #cost} of two rounds whose elimination is free. */
  public static double leastCost(Mdp mdp) {
    return 2 * STATE_COST * mdp.stateCount() + 5 * TRANSITION_COST * mdp.transitionCount();
  }

  private static final class Improver implements Worker {
    /** What an action must gain to replace another, at first: two ulps of the largest values. */
    private static final double LEAST_MARGIN = 0x1p-52;

    private final Mdp mdp;
    private final double gamma;
    private final Chain chain;
    private final int[] policy;
    private final double[] income;
    private double margin;
    private double cost;

    Improver(Mdp mdp, double gamma) {
      this.mdp = mdp;
      this.gamma = gamma;
      chain = new Chain(mdp, gamma);
      policy = new int[mdp.stateCount()];
      income = new double[mdp.stateCount()];
    }

    /**
     * Rounding could make tied policies replace each other for ever. But each round either sets a
     * record for the sum of the values, which no policy can do twice, or doubles the margin.
     */
    @Override
    public int solve(double[] rewards, double residual, double[] values) {
      margin = LEAST_MARGIN;
      for (int state = 0; state < policy.length; state++) {
        income[state] = (1 - gamma) * rewards[state];
        values[state] = rewards[state];
        policy[state] = mdp.firstChoice(state);
      }
      sweep(values, false);
      double record = Double.NEGATIVE_INFINITY;
      int rounds = 0;
      do {
        rounds++;
        chain.follow(policy);
        chain.factor();
        chain.solve(income, values);
        cost += STATE_COST * policy.length + STEP_COST * (double) chain.work();
        double sum = 0;
        for (double value : values) {
          sum += value;
        }
        margin *= sum > record ? 1 : 2;
        record = Math.max(record, sum);
      } while (improve(values));
      return rounds;
    }

    /** Returns whether the policy changed. If not, neither did the values. */
    private boolean improve(double[] values) {
      if (!sweep(values, true)) {
        return false;
      }
      long more = 1 + chain.work() / mdp.transitionCount();
      while (more > 0 && sweep(values, more % 2 == 0)) {
        more--;
      }
      return true;
    }

    /** Backs up the values from the first change of action on, and returns whether one came. */
    private boolean sweep(double[] values, boolean backward) {
      cost += TRANSITION_COST * mdp.transitionCount();
      boolean changed = false;
      for (int i = 0; i < policy.length; i++) {
        int state = backward ? policy.length - 1 - i : i;
        int held = policy[state];
        double best = mdp.expectation(held, values);
        double bar = best + margin;
        for (int choice = mdp.firstChoice(state); choice < mdp.endChoice(state); choice++) {
          double next = choice == held ? best : mdp.expectation(choice, values);
          if (next > bar) {
            best = next;
            bar = next;
            policy[state] = choice;
            changed = true;
          }
        }
        if (changed) {
          values[state] = income[state] + gamma * best;
        }
      }
      return changed;
    }
  }
}
