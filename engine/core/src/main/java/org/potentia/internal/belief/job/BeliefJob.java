package org.potentia.internal.belief.job;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import org.potentia.internal.belief.Closure;
import org.potentia.internal.belief.StartBeliefs;
import org.potentia.internal.belief.bounds.BoundPlan;
import org.potentia.internal.belief.bounds.Controller;
import org.potentia.internal.belief.bounds.ValueBounds;
import org.potentia.internal.estimate.PlannedJob;
import org.potentia.internal.estimate.Tally;
import org.potentia.internal.format.VariableColumns;
import org.potentia.internal.reward.RewardSource;
import org.potentia.model.Model;
import org.potentia.table.Table;

/** A job that brackets each sample by one {@link BoundPlan}. */
abstract class BeliefJob extends PlannedJob {
  final StartBeliefs roots;
  final BoundPlan boundPlan;
  final boolean closed;

  private final Model model;

  BeliefJob(Model model, Closure closure, BoundPlan boundPlan, RewardSource source) {
    super(source, boundPlan.plan());
    this.model = model;
    this.roots = closure.roots();
    this.boundPlan = boundPlan;
    this.closed = closure.nodes().isPresent();
  }

  final ValueBounds newValueBounds(BoundPlan by) {
    return new ValueBounds(by, source(), roots.pomdp().mdp().stateCount());
  }

  /** The table with the variables of each row's root, where that is a hidden state. */
  final Table withVariables(Table table, IntUnaryOperator rootOfRow) {
    return VariableColumns.append(
        table, model, row -> model.mdp().findState(rootName(rootOfRow.applyAsInt(row))));
  }

  final String rootName(int root) {
    return roots.beliefs().get(root).name();
  }

  @Override
  public final Map<String, Object> method() {
    var method = new LinkedHashMap<>(super.method());
    method.put("beliefs_close", closed);
    method.put("beliefs", mdp().stateCount());
    Controller controller = boundPlan.controller();
    if (controller != null) {
      method.put("controller_nodes", controller.nodeCount());
    }
    return method;
  }

  @Override
  public final Map<String, Object> method(Tally tally) {
    Map<String, Object> method = method();
    double largest = source().rewardError(tally.errorBound());
    method.put("largest_error_bound", largest);
    method.put("largest_gap", 2 * largest);
    return method;
  }

  @Override
  public final List<String> notes() {
    var notes = new ArrayList<>(super.notes());
    if (boundPlan.hasGap()) {
      notes.add(
          ("the beliefs do not close, so results at gamma %s are midway between bounds from %d of"
                  + " them; --max-beliefs and --tolerance set how many")
              .formatted(gamma(), mdp().stateCount()));
    }
    return notes;
  }
}
