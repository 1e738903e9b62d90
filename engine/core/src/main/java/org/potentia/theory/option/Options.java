package org.potentia.theory.option;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.theory.option.DecisionProcess;
import org.potentia.table.Table;

/**
 * The options at one node. {@link #at} and {@link #process} are for the engine's own use.
 *
 * @param process where the node is
 * @param node the start
 * @param visitDistributions F(s)
 * @param recurrent RSD(s)
 */
public record Options(DecisionProcess process, int node, Menu visitDistributions, Menu recurrent) {
  /** The most nodes that may be reachable from the start. */
  public static final int MAX_NODES = 500;

  /** The most policies, counting those alike that agree wherever they go. */
  static final int MAX_POLICIES = 20_000;

  /** The most steps of arithmetic, as estimated from the policies' sizes and denominators. */
  static final int MAX_WORK = 30_000_000;

  /**
   * Enumerates the options.
   *
   * @throws PastLimitException at once, past any of the limits
   */
  public static Options at(DecisionProcess process, int node) {
    return new Enumeration(process, node).options();
  }

  public Menu menu(boolean ofRecurrent) {
    return ofRecurrent ? recurrent : visitDistributions;
  }

  /**
   * The restriction to policies that begin with an action. Labels and domination stay as they are.
   *
   * @throws org.potentia.model.BadInputException if the start has no such action
   */
  public Options after(String action) {
    String known = process.graph().actionName(process.choice(node, action));
    return new Options(process, node, visitDistributions.after(known), recurrent.after(known));
  }

  /** The start's name. */
  public String name() {
    return process.graph().stateName(node);
  }

  /** What the command {@code options} prints as CSV: F(s), and then RSD(s). */
  public Table table() {
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (Menu menu : List.of(visitDistributions, recurrent)) {
      for (Outcome outcome : menu.members()) {
        rows.add(
            Table.row(
                menu.recurrent() ? "recurrent" : "visit",
                outcome.label(),
                String.join(",", outcome.actions()),
                outcome.domination().asCell(),
                outcome.formula(process.stateNames())));
      }
    }
    return new Table(List.of("kind", "label", "actions", "non_dominated", "formula"), rows);
  }
}
