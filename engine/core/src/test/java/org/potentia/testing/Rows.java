package org.potentia.testing;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.potentia.model.Mdp;

/** An MDP by names, for comparing with what a test expects. */
public final class Rows {
  private Rows() {}

  /** Each choice as {@code state action {next=probability, ...}}, in the model's order. */
  public static List<String> of(Mdp mdp) {
    var rows = new ArrayList<String>();
    for (int s = 0; s < mdp.stateCount(); s++) {
      for (int c = mdp.firstChoice(s); c < mdp.endChoice(s); c++) {
        rows.add(mdp.stateName(s) + " " + mdp.actionName(c) + " " + outcomes(mdp, c));
      }
    }
    return rows;
  }

  /** The state's actions, in order, each with its next states' probabilities. */
  public static Map<String, Map<String, Double>> at(Mdp mdp, String state) {
    var actions = new LinkedHashMap<String, Map<String, Double>>();
    for (int c = mdp.firstChoice(mdp.state(state)); c < mdp.endChoice(mdp.state(state)); c++) {
      actions.put(mdp.actionName(c), outcomes(mdp, c));
    }
    return actions;
  }

  private static Map<String, Double> outcomes(Mdp mdp, int choice) {
    var outcomes = new LinkedHashMap<String, Double>();
    for (int t = mdp.firstTransition(choice); t < mdp.endTransition(choice); t++) {
      outcomes.put(mdp.stateName(mdp.target(t)), mdp.probability(t));
    }
    return outcomes;
  }
}
