package org.potentia.internal.belief.bounds;

import org.jspecify.annotations.Nullable;
import org.potentia.estimate.Settings;
import org.potentia.internal.belief.NodeMdp;
import org.potentia.internal.reward.RewardSource;
import org.potentia.internal.solver.Plan;
import org.potentia.model.BadInputException;

/**
 * How every sample is solved, fixed before the first is drawn.
 *
 * @param plan solves the nodes
 * @param controller gives lower bounds; without one, the nodes' values are the answer
 * @param accuracy what each of the two may lose by stopping and rounding
 * @param defect what the nodes' transitions can add to the error of their values
 */
public record BoundPlan(
    NodeMdp nodes, Plan plan, @Nullable Controller controller, double accuracy, double defect) {
  /** Near the least that doubles can prove at an ordinary discount. */
  private static final double FINE = 1e-11;

  public static BoundPlan of(
      NodeMdp nodes,
      @Nullable Controller controller,
      double accuracy,
      double defect,
      Settings settings,
      RewardSource source) {
    double roundings = controller == null ? 0 : controller.roundings(settings.gamma());
    Plan plan = nodes.plan(settings, source, accuracy - defect, roundings);
    return new BoundPlan(nodes, plan, controller, accuracy, defect);
  }

  /** This plan with the accuracy for close calls; null where doubles cannot reach it. */
  public @Nullable BoundPlan forTies(Settings settings, RewardSource source) {
    try {
      return defect < FINE ? of(nodes, controller, FINE + defect, defect, settings, source) : null;
    } catch (BadInputException _) {
      return null;
    }
  }

  double gamma() {
    return plan.problem().gamma();
  }

  /** Whether a gap between two bounds can remain. */
  public boolean hasGap() {
    return controller != null;
  }

  /** What rounding and the defect add to the error that the solver proves. */
  double otherError() {
    double roundings =
        controller == null
            ? nodes.roundings()
            : Math.max(nodes.roundings(), controller.roundings(gamma()) + NodeMdp.TALLY_ROUNDINGS);
    return roundings * plan.type().roundoff() + defect;
  }
}
