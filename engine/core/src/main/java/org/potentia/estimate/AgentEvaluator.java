package org.potentia.estimate;

import org.jspecify.annotations.Nullable;
import org.potentia.internal.estimate.ExcessEvaluator;
import org.potentia.internal.estimate.RowGroups;
import org.potentia.internal.reward.RewardSource;
import org.potentia.internal.solver.Plan;
import org.potentia.internal.solver.agent.PolicyBatch;
import org.potentia.solver.PolicyGenerator;

/** Measures the POWER of an agent's policies. The excess is the job's last quantity. */
class AgentEvaluator extends ExcessEvaluator {
  /** POWER's sums and then the values', by row of the table, or else by state. */
  final double[] powerSums;

  AgentEvaluator(RewardSource source, Plan plan, PolicyGenerator agent, @Nullable RowGroups rows) {
    super(source, PolicyBatch.plan(plan, agent, source::scale), rows);
    powerSums = new double[2 * (rows == null ? plan.problem().mdp().stateCount() : rows.size())];
  }

  final PolicyBatch policyBatch() {
    return (PolicyBatch) batch();
  }

  @Override
  public final double measure(long firstSample, int lanes) {
    policyBatch().startAt(firstSample);
    return super.measure(firstSample, lanes);
  }

  @Override
  public final void drainTo(double[] target) {
    super.drainTo(powerSums);
    write(target);
    target[target.length - 1] = drainExcess();
  }

  /** Writes all but the last quantity, once {@link #powerSums} are known. */
  void write(double[] target) {
    System.arraycopy(powerSums, 0, target, 0, powerSums.length);
  }
}
