package org.potentia.pair;

import java.util.List;
import org.potentia.internal.lanes.LaneType;
import org.potentia.internal.solver.Memo;
import org.potentia.internal.solver.Structure;
import org.potentia.internal.solver.evaluation.InducedMdp;
import org.potentia.internal.solver.evaluation.InducedMdp.Role;
import org.potentia.internal.solver.evaluation.MarkovGame;

/**
 * The induced MDPs of one joint model with one seed policy. Each is worked out when first needed.
 */
final class InducedMdps implements MarkovGame {
  private final JointModel joint;
  private final double[][] seed;
  private final Structure structure;
  private final Memo memo = new Memo();

  InducedMdps(JointModel joint, SeedPolicy policy) {
    this.joint = joint;
    this.seed = policy.on(joint);
    this.structure = new Structure(joint.model().mdp());
  }

  JointModel joint() {
    return joint;
  }

  /** The probability of each of A's actions under the seed policy, by state. */
  double[][] seed() {
    return seed;
  }

  /** The state that each row of every induced MDP holds. */
  int[] stateOfRow() {
    return structure.stateOfRow();
  }

  @Override
  public int actionsH(int state) {
    return joint.actions(Agent.H, state).size();
  }

  @Override
  public int actionsA(int state) {
    return joint.actions(Agent.A, state).size();
  }

  @Override
  public void outcomes(int state, int h, int a, Outcomes outcomes) {
    joint.outcomes(state, h, a, outcomes::accept);
  }

  InducedMdp of(Role h, Role a, LaneType type) {
    return memo.once(
        List.of(h, a, type),
        InducedMdp.class,
        () -> InducedMdp.of(this, structure, seed, type, h, a));
  }
}
