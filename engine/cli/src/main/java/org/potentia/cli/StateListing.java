package org.potentia.cli;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import org.potentia.model.Mdp;
import org.potentia.model.Model;
import org.potentia.model.Pomdp;
import org.potentia.table.Table;

/** The table of {@code inspect --states}, which joins results to a file's own labels. */
final class StateListing {
  private static final String SEPARATOR = "; ";

  private StateListing() {}

  static Table of(Model model) {
    Mdp mdp = model.mdp();
    Pomdp pomdp = model.pomdp();
    double[] start = pomdp == null ? null : pomdp.start().orElse(null);
    Map<Integer, StringJoiner> labels = labels(model);
    return Table.lazy(
        List.of("state", "actions", "labels", "start"),
        mdp.stateCount(),
        state ->
            Table.row(
                mdp.stateName(state),
                actions(mdp, state),
                Objects.toString(labels.get(state), ""),
                start == null ? null : start[state]));
  }

  private static String actions(Mdp mdp, int state) {
    var actions = new StringJoiner(SEPARATOR);
    for (int choice = mdp.firstChoice(state); choice < mdp.endChoice(state); choice++) {
      actions.add(mdp.actionName(choice));
    }
    return actions.toString();
  }

  private static Map<Integer, StringJoiner> labels(Model model) {
    Map<Integer, StringJoiner> labels = new HashMap<>();
    for (var label : model.labels().entrySet()) {
      for (int state : label.getValue()) {
        labels.computeIfAbsent(state, _ -> new StringJoiner(SEPARATOR)).add(label.getKey());
      }
    }
    return labels;
  }
}
