package org.potentia.reward;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.potentia.internal.model.Graphemes;
import org.potentia.internal.model.Spelling;
import org.potentia.model.BadInputException;
import org.potentia.model.Grid;
import org.potentia.model.Model;

/** Finds the states that users mean by a name. */
record StateFinder(Model model) {
  /** The state of this name; or else those with this label; or else the cells drawn with it. */
  int[] states(String name) {
    int state = model.mdp().findState(name);
    if (state >= 0) {
      return new int[] {state};
    }
    List<Integer> labelled = model.labels().get(name);
    if (labelled != null) {
      return labelled.stream().mapToInt(Integer::intValue).toArray();
    }
    int[] drawn = drawnWith(name);
    if (drawn.length == 0) {
      throw new BadInputException(unknown(name));
    }
    return drawn;
  }

  /** The message for a name that stands for nothing. */
  String unknown(String name) {
    var known = new ArrayList<>(model.labels().keySet());
    known.addAll(model.mdp().stateNames());
    return "the model has no state '"
        + name
        + "'"
        + Spelling.hint(name, known)
        + "; inspect lists its states, of which the first is '"
        + model.mdp().stateName(0)
        + "'";
  }

  private int[] drawnWith(String name) {
    Grid grid = model.grid();
    if (grid == null || Graphemes.count(name) != 1) {
      return new int[0];
    }
    String character = Graphemes.of(name).getFirst();
    return IntStream.range(0, grid.stateCount())
        .filter(state -> grid.character(grid.row(state), grid.column(state)).equals(character))
        .toArray();
  }
}
