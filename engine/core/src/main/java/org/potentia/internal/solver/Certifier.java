package org.potentia.internal.solver;

import org.potentia.internal.lanes.LaneType;
import org.potentia.model.Mdp;
import org.potentia.solver.SampleSolver;

/** Runs a {@link SampleSolver} on a batch's lanes, and bounds each answer by its residual. */
public final class Certifier {
  private final Batch batch;
  private final SampleSolver.Worker worker;
  private final Mdp mdp;
  private final double gamma;
  private final double[] rewards;
  private final double[] values;

  public Certifier(SampleSolver solver, Batch batch) {
    this.batch = batch;
    this.mdp = batch.problem.mdp();
    this.gamma = batch.problem.gamma();
    this.worker = solver.newWorker(mdp, gamma);
    this.rewards = new double[mdp.stateCount()];
    this.values = new double[mdp.stateCount()];
  }

  /** The error that rounding can hide in a residual, as {@link Problem#fastestType} counts it. */
  public static double roundings(Problem problem) {
    return (problem.structure().longestChoice() + 4) / (1 - problem.gamma());
  }

  /** See {@link Batch#findValues}. */
  public double findValues(int lanes, double tolerance) {
    int[] stateOfRow = batch.problem.structure().stateOfRow();
    double rounding =
        roundings(batch.problem) * LaneType.SCALAR.roundoff() + batch.plan.type().roundoff();
    double residual = Math.max(tolerance - rounding, rounding / 4) * (1 - gamma);
    double worst = 0;
    for (int lane = 0; lane < lanes; lane++) {
      for (int row = 0; row < rewards.length; row++) {
        rewards[stateOfRow[row]] = batch.rewards.get(row, lane);
      }
      batch.sweeps += (double) worker.solve(rewards, residual, values) / lanes;
      worst = Math.max(worst, residual());
      for (int row = 0; row < rewards.length; row++) {
        batch.values.set(row, lane, values[stateOfRow[row]]);
      }
    }
    return worst / (1 - gamma) + rounding;
  }

  /** NaN if any value is. */
  private double residual() {
    double largest = 0;
    for (int state = 0; state < values.length; state++) {
      double best = Double.NEGATIVE_INFINITY;
      for (int choice = mdp.firstChoice(state); choice < mdp.endChoice(state); choice++) {
        best = Math.max(best, mdp.expectation(choice, values));
      }
      double backup = (1 - gamma) * rewards[state] + gamma * best;
      largest = Math.max(largest, Math.abs(backup - values[state]));
    }
    return largest;
  }
}
