package org.potentia.theory.option;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.potentia.internal.exact.RationalVector;
import org.potentia.internal.exact.Separation;
import org.potentia.internal.theory.option.DecisionProcess;

/**
 * Decides whether a policy is, wherever it goes, the only optimal one for some reward on nodes.
 *
 * <p>Every vector V is the optimal value of some reward, namely V - γ max_a T_a V. So the policy
 * passes exactly when some V gives each of its choices a higher expectation than the node's other
 * choices. That linear program involves neither γ nor the other policies.
 */
final class GreedyTest {
  private final DecisionProcess process;
  private final Policies policies;

  /** For each choice, its row less each rival's. */
  private final Map<Integer, List<RationalVector>> leads = new HashMap<>();

  /** Whether a policy begins with the choices that made the last failure. */
  private Predicate<Policy> refuted = _ -> false;

  GreedyTest(DecisionProcess process, Policies policies) {
    this.process = process;
    this.policies = policies;
  }

  boolean passes(Policy policy) {
    if (refuted.test(policy)) {
      return false;
    }
    List<RationalVector> all = new ArrayList<>();
    var positions = new IntArrayList();
    for (int i = 0; i < policy.size(); i++) {
      for (RationalVector lead : leads(policy.node(i), policy.choice(i))) {
        all.add(lead);
        positions.add(i);
      }
    }
    if (Separation.of(all) instanceof Separation.Mixture(RationalVector weights)) {
      int count = positions.getInt(weights.index(weights.size() - 1)) + 1;
      refuted = other -> other.beginsLike(policy, count);
      return false;
    }
    return true;
  }

  private List<RationalVector> leads(int node, int choice) {
    return leads.computeIfAbsent(
        choice,
        _ ->
            Arrays.stream(policies.distinctChoices(node))
                .filter(rival -> rival != choice)
                .mapToObj(rival -> process.transitions(choice).minus(process.transitions(rival)))
                .toList());
  }
}
