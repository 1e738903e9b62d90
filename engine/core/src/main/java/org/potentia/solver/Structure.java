package org.potentia.solver;

import java.util.function.Supplier;
import org.potentia.lanes.LaneArray;
import org.potentia.model.Mdp;
import org.potentia.solver.graph.Components;
import org.potentia.solver.graph.Graph;
import org.potentia.solver.graph.Layout;

/**
 * What solvers work out about a model, whatever the discount and rewards. Share it between runs.
 */
public final class Structure {
  private final Mdp mdp;
  private final Graph successors;
  private final Layout layout;
  private final Memo memo = new Memo();

  public Structure(Mdp mdp) {
    this.mdp = mdp;
    this.successors = Graph.successors(mdp);
    this.layout = new Layout(successors);
  }

  public Mdp mdp() {
    return mdp;
  }

  /** The state that each row of a {@link Batch}'s arrays holds. Callers must not change it. */
  public int[] stateOfRow() {
    return layout.stateOfRow;
  }

  /** The row of a {@link Batch}'s arrays that holds the state. */
  public int row(int state) {
    return layout.rowOfState[state];
  }

  /** One lane of a {@link Batch}'s array, by state. */
  public double[] byState(LaneArray array, int lane) {
    double[] numbers = new double[array.rows()];
    for (int row = 0; row < numbers.length; row++) {
      numbers[layout.stateOfRow[row]] = array.get(row, lane);
    }
    return numbers;
  }

  public Graph successors() {
    return successors;
  }

  public Layout layout() {
    return layout;
  }

  public Components components() {
    return once(Components.class, Components.class, () -> new Components(successors));
  }

  /** The most targets that one choice has. */
  public int longestChoice() {
    return once(
        "longest choice",
        Integer.class,
        () -> {
          int longest = 0;
          for (int choice = 0; choice < mdp.choiceCount(); choice++) {
            longest = Math.max(longest, mdp.endTransition(choice) - mdp.firstTransition(choice));
          }
          return longest;
        });
  }

  public <T> T once(Object key, Class<T> type, Supplier<T> maker) {
    return memo.once(key, type, maker);
  }
}
