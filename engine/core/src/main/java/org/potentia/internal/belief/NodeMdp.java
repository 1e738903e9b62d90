package org.potentia.internal.belief;

import java.util.Arrays;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.potentia.belief.BeliefMdp;
import org.potentia.estimate.Settings;
import org.potentia.internal.estimate.Planning;
import org.potentia.internal.exact.ExactRewards;
import org.potentia.internal.lanes.LaneType;
import org.potentia.internal.reward.RewardSource;
import org.potentia.internal.solver.Plan;
import org.potentia.internal.solver.Problem;
import org.potentia.internal.solver.Structure;
import org.potentia.model.Mdp;

/**
 * An MDP whose states, or <em>nodes</em>, stand for beliefs: the exact belief MDP, or one that
 * interpolates. The ordinary solvers find its values.
 */
public final class NodeMdp {
  /** Summing a batch's lanes, and leaving the units of the solver. */
  public static final int TALLY_ROUNDINGS = 10;

  private final Structure structure;
  private final @Nullable BeliefMdp closed;
  private final int[] rootChoices;
  private final Mixtures rewards;
  private final Mixtures lookahead = new Mixtures();

  /** Takes each node's belief, and each root's node. */
  public NodeMdp(Mdp mdp, IntFunction<SparseBelief> beliefs, int[] rootNodes) {
    this(new Structure(mdp), beliefs, rootNodes, null);
  }

  private NodeMdp(
      Structure structure,
      IntFunction<SparseBelief> beliefs,
      int[] rootNodes,
      @Nullable BeliefMdp closed) {
    this.structure = structure;
    this.closed = closed;
    Mdp mdp = structure.mdp();
    rewards =
        Mixtures.expectations(Arrays.stream(structure.stateOfRow()).mapToObj(beliefs).toList());
    rootChoices =
        Arrays.stream(rootNodes)
            .flatMap(node -> IntStream.range(mdp.firstChoice(node), mdp.endChoice(node)))
            .toArray();
    for (int choice : rootChoices) {
      for (int t = mdp.firstTransition(choice); t < mdp.endTransition(choice); t++) {
        lookahead.term(structure.row(mdp.target(t)), mdp.probability(t));
      }
      lookahead.endOption().endRow();
    }
  }

  static NodeMdp of(BeliefMdp closed, StartBeliefs roots) {
    return new NodeMdp(
        new Structure(closed.mdp(), closed::transitions),
        node -> SparseBelief.of(closed.belief(node)),
        roots.beliefs().stream().mapToInt(root -> closed.node(root.weights())).toArray(),
        closed);
  }

  public Mdp mdp() {
    return structure.mdp();
  }

  public Structure structure() {
    return structure;
  }

  /** This MDP's number for each of the roots' choices. Callers must not change it. */
  public int[] rootChoices() {
    return rootChoices;
  }

  /** From the hidden states' rewards to b·r, in the order of a batch's rows. */
  public Mixtures rewards() {
    return rewards;
  }

  /** Where the beliefs close, the same map without rounding, by node. */
  public ExactRewards exactRewards(ExactRewards hidden) {
    return rewards.options.exact(hidden, Objects.requireNonNull(closed)::belief);
  }

  /** From a batch's values to the expected next value of each of the roots' choices. */
  public Mixtures lookahead() {
    return lookahead;
  }

  /** What the steps before and after solving add to the error, in units of a type's roundoff. */
  public int roundings() {
    return rewards.roundings() + lookahead.roundings() + TALLY_ROUNDINGS;
  }

  /**
   * Plans to solve within a tolerance, which covers the steps before and after.
   *
   * @param otherRoundings what other work in the same lanes loses, in units of their roundoff
   */
  public Plan plan(
      Settings settings, RewardSource source, double tolerance, double otherRoundings) {
    Problem asked = Planning.problem(settings, structure, source);
    double inFloats = Math.max(roundings(), otherRoundings) * LaneType.FLOAT.roundoff();
    // A tolerance below a float's roundoff makes the solver choose doubles.
    double left =
        inFloats <= tolerance / 2
            ? tolerance - inFloats
            : Math.min(tolerance / 2, LaneType.FLOAT.roundoff());
    return Planning.plan(settings, asked.withTolerance(left));
  }
}
