package org.potentia.internal.solver.evaluation;

import org.potentia.internal.lanes.LaneArray;
import org.potentia.internal.lanes.LaneType;
import org.potentia.internal.solver.Structure;
import org.potentia.model.Mdp;

/** Fills a {@link StochasticPolicy} for an MDP. */
interface PolicyKernel {
  /** As {@link StochasticPolicy#splitTies(Mdp, long[], int, double)}. */
  void splitTies(
      Mdp mdp, int[] stateOfRow, long[] masks, int firstLane, double epsilon, LaneArray out);

  /** As {@link StochasticPolicy#softmax}. */
  void softmax(Structure structure, LaneArray values, int part, double scale, LaneArray out);

  /** As {@link StochasticPolicy#improve}. */
  void improve(Structure structure, LaneArray values, LaneArray policy, LaneArray next);

  static PolicyKernel of(LaneType type) {
    return switch (type) {
      case FLOAT -> new FloatPolicyKernel();
      case DOUBLE -> new DoublePolicyKernel();
      case SCALAR -> new ScalarPolicyKernel();
    };
  }
}
