package org.potentia.internal.solver.agent;

import java.util.Arrays;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.exact.RewardScale;
import org.potentia.internal.lanes.LaneArray;
import org.potentia.internal.solver.Batch;
import org.potentia.internal.solver.Plan;
import org.potentia.internal.solver.Structure;
import org.potentia.internal.solver.evaluation.PolicyEvaluation;
import org.potentia.internal.solver.policy.PolicyGains;
import org.potentia.solver.PolicyGenerator;

/** A batch whose values are those that an agent's policies earn, and not the optimal ones. */
public final class PolicyBatch extends Batch {
  private final Batch optimal;
  private final Policies policies;
  private final boolean isOptimal;
  private final double[] bounds;

  /** The expected next values. */
  private final LaneArray next;

  private final @Nullable PolicyEvaluation discounted;
  private final @Nullable PolicyGains longRun;
  private long firstSample;

  private PolicyBatch(Plan plan, Batch optimal, PolicyGenerator agent, RewardScale scale) {
    super(plan);
    double gamma = problem.gamma();
    this.optimal = optimal;
    policies = Policies.of(agent, optimal, scale, 1 / (1 - gamma));
    isOptimal = agent instanceof PolicyGenerator.Optimal;
    bounds = new double[plan.width()];
    next = problem.dividesByGamma() ? values : values.blank();
    discounted =
        isOptimal || gamma == 1
            ? null
            : new PolicyEvaluation(problem.structure(), plan.type(), gamma);
    longRun =
        isOptimal || gamma < 1 ? null : new PolicyGains(problem.structure(), problem.tolerance());
  }

  /** The plan whose batches are of this class, given the one that finds optimal values. */
  public static Plan plan(Plan optimal, PolicyGenerator agent, Supplier<RewardScale> scales) {
    return new Plan(
        optimal.solver(),
        optimal.problem(),
        optimal.type(),
        optimal.width(),
        plan -> new PolicyBatch(plan, optimal.newBatch(), agent, scales.get()));
  }

  /** Says which sample the first lane holds, before each {@link #solve}. */
  public void startAt(long sample) {
    firstSample = sample;
  }

  public Policies policies() {
    return policies;
  }

  /** Holds the same rewards. It is solved if the {@link #policies} need values. */
  public Batch optimal() {
    return optimal;
  }

  @Override
  public double findValues(int lanes, double tolerance) {
    double before = optimal.sweeps();
    optimal.rewards().copyFrom(rewards);
    if (policies.needsValues()) {
      optimal.solve(lanes);
    }
    if (isOptimal) {
      values.copyFrom(optimal.values());
      Arrays.setAll(
          bounds, lane -> lane < lanes ? Math.min(optimal.valueBound(), optimal.bound(lane)) : 0);
    }
    policies.find(firstSample, lanes);
    if (discounted != null) {
      evaluate(discounted, lanes, tolerance);
    }
    for (int lane = 0; longRun != null && lane < lanes; lane++) {
      findGains(longRun, lane);
    }
    sweeps += optimal.sweeps() - before;
    return Arrays.stream(bounds, 0, lanes).max().orElseThrow();
  }

  /** Probabilities that are off by a share e change each step's expectation by at most e. */
  private void evaluate(PolicyEvaluation evaluation, int lanes, double tolerance) {
    double policyError = policies.relativeError() / (1 - problem.gamma());
    double left = Math.max(tolerance / 2, tolerance - policyError);
    long undecided = policies.undecided();
    long before = evaluation.sweeps();
    int perPart = plan.type().lanes();
    LaneArray guess = policies.needsValues() ? optimal.values() : rewards;
    for (int part = 0; part * perPart < lanes; part++) {
      double error = evaluation.solve(policies.policy(part), rewards, guess, part, left);
      values.copyPart(evaluation.values(), 0, part);
      if (next != values) {
        next.copyPart(evaluation.nextValues(), 0, part);
      }
      for (int lane = part * perPart; lane < (part + 1) * perPart; lane++) {
        bounds[lane] = (undecided >>> lane & 1) != 0 ? 1 : Math.min(1, error + policyError);
      }
    }
    sweeps += evaluation.sweeps() - before;
  }

  private void findGains(PolicyGains solver, int lane) {
    Structure structure = problem.structure();
    double[] gains = new double[values.rows()];
    bounds[lane] = solver.find(policies.lane(lane), structure.byState(rewards, lane), gains);
    for (int state = 0; state < gains.length; state++) {
      values.set(structure.row(state), lane, gains[state]);
    }
  }

  @Override
  protected double valueBound(int lane) {
    return bounds[lane];
  }

  @Override
  protected LaneArray nextValues() {
    return isOptimal ? super.nextValues() : next;
  }
}
