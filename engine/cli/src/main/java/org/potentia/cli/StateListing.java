package org.potentia.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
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
    List<StringBuilder> labels = labels(model);
    var rows = new ArrayList<List<@Nullable Object>>();
    for (int state = 0; state < mdp.stateCount(); state++) {
      String actions =
          IntStream.range(mdp.firstChoice(state), mdp.endChoice(state))
              .mapToObj(mdp::actionName)
              .collect(Collectors.joining(SEPARATOR));
      Double startsHere = start == null ? null : start[state];
      rows.add(Table.row(mdp.stateName(state), actions, labels.get(state).toString(), startsHere));
    }
    return new Table(List.of("state", "actions", "labels", "start"), rows);
  }

  private static List<StringBuilder> labels(Model model) {
    List<StringBuilder> labels =
        model.mdp().stateNames().stream().map(_ -> new StringBuilder(0)).toList();
    model
        .labels()
        .forEach(
            (label, states) -> {
              for (int state : states) {
                StringBuilder text = labels.get(state);
                text.append(text.isEmpty() ? "" : SEPARATOR).append(label);
              }
            });
    return labels;
  }
}
