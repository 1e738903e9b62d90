package org.potentia.belief;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.potentia.estimate.PlannedJob;
import org.potentia.estimate.Tally;
import org.potentia.reward.RewardSource;

/** A job that brackets each sample by one {@link Scheme}. */
abstract class BeliefJob extends PlannedJob {
  final Roots roots;
  final Scheme scheme;
  final boolean closed;

  BeliefJob(Closure closure, Scheme scheme, RewardSource source) {
    super(source, scheme.plan());
    this.roots = closure.roots();
    this.scheme = scheme;
    this.closed = closure.nodes().isPresent();
  }

  final Bracket newBracket(Scheme by) {
    return new Bracket(by, source(), roots.pomdp().mdp().stateCount());
  }

  final String rootName(int root) {
    return roots.beliefs().get(root).name();
  }

  @Override
  public final Map<String, Object> method() {
    var method = new LinkedHashMap<>(super.method());
    method.put("beliefs_close", closed);
    method.put("beliefs", mdp().stateCount());
    Controller controller = scheme.controller();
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
    if (scheme.hasGap()) {
      notes.add(
          ("the beliefs do not close, so results at gamma %s are midway between bounds from %d of"
                  + " them; --max-beliefs and --tolerance set how many")
              .formatted(gamma(), mdp().stateCount()));
    }
    return notes;
  }
}
