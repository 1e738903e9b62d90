package org.potentia.model;

import java.util.List;
import java.util.StringJoiner;

/** Gives each cell of a grid the observation that the agent's {@link Sight} allows. */
final class GridObservations {
  private static final List<Move> MOVES = List.of(Move.values());

  private GridObservations() {}

  static Pomdp of(Grid grid, Mdp mdp) {
    PomdpBuilder builder = Pomdp.builder(mdp);
    for (int state = 0; state < grid.stateCount(); state++) {
      builder.addForAnyAction(state, builder.observation(seen(grid, state)), 1);
    }
    return builder.build();
  }

  /** Such as {@code up+left}. Cells with the same name here offer the same moves. */
  private static String seen(Grid grid, int state) {
    if (grid.options().sight() == Sight.NOTHING) {
      return "nothing";
    }
    if (grid.isTerminal(state)) {
      return "terminal";
    }
    var blocked = new StringJoiner("+").setEmptyValue("open");
    for (Move move : MOVES) {
      boolean offered = grid.options().diagonal() || !move.isDiagonal();
      if (offered && grid.destination(state, move) == Grid.WALL) {
        blocked.add(move.actionName());
      }
    }
    return blocked.toString();
  }
}
