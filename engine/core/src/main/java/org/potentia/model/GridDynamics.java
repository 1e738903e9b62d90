package org.potentia.model;

import java.util.Arrays;
import org.potentia.internal.model.Limits;

/**
 * Turns a grid into an MDP. Action a moves in direction d with probability (1 - slip) [d = a] +
 * noise(d). A biased direction's noise is its bias, which goes to {@code stay} where the direction
 * is blocked. The cell's other actions share the rest of slip evenly. With {@code sideways}, a move
 * instead goes to each of its two sides with probability slip / 2.
 *
 * <p>It visits each cell twice, to count and to fill, so it takes no memory beyond the model's. A
 * cell's probabilities depend only on which of its moves are open, so a grid has few, and its
 * transitions hold their codes.
 */
final class GridDynamics {
  private static final Move[] MOVES = Move.values();
  private static final int STRAIGHT_MOVES = 5;
  private static final int STAY = 0;
  private static final double UNBIASED = -1;

  private final Grid grid;
  private final int moveCount;
  private final double slip;
  private final double unbiasedSlip;
  private final boolean sideways;
  private final boolean offersBlocked;
  private final double[] bias = new double[MOVES.length];

  // The cell being visited: where each move leads, and the moves that are its actions.
  private final int[] destination = new int[MOVES.length];
  private final int[] actions = new int[MOVES.length];
  private int actionCount;

  // The distinct states to which noise takes it, in ascending order, and with what probability.
  private final int[] outcomes = new int[MOVES.length];
  private final double[] noise = new double[MOVES.length];
  private int outcomeCount;

  private final ProbabilityCodes codes = new ProbabilityCodes();
  private final char never = codes.code(0);
  private final char surely = codes.code(1);

  // The code of each outcome's probability, for an action that aims at it and for any other.
  private final char[] aimed = new char[MOVES.length];
  private final char[] strayed = new char[MOVES.length];

  GridDynamics(Grid grid) {
    this.grid = grid;
    GridOptions options = grid.options();
    moveCount = moveCount(options);
    slip = options.slip();
    sideways = options.sideways();
    BadInputException.require(
        !sideways || (!options.diagonal() && options.bias().isEmpty()),
        "--sideways says where each of four moves slips; leave out --diagonal and --bias",
        "sideways");
    offersBlocked = sideways || options.sight() == Sight.NOTHING;
    unbiasedSlip = options.unbiasedSlip();
    Arrays.setAll(bias, m -> options.bias().getOrDefault(MOVES[m], UNBIASED));
  }

  /**
   * Refuses a grid whose geometry alone is too large, before it is stored. Any other is refused by
   * {@link #build}, which counts exactly.
   */
  static void checkSize(double states, GridOptions options) {
    if (!Limits.allow(states, states, bytes(states, states, states))) {
      throw Limits.refusal(states, states * openTransitions(options), openBytes(states, options));
    }
  }

  /** The memory of a grid with no walls. */
  static double openBytes(double states, GridOptions options) {
    return bytes(states, states * openActions(options), states * openTransitions(options));
  }

  private static int openActions(GridOptions options) {
    return moveCount(options) - (options.stay() ? 0 : 1);
  }

  private static int openTransitions(GridOptions options) {
    return openActions(options)
        * (options.slip() == 0 ? 1 : options.sideways() ? 3 : openActions(options));
  }

  private static double bytes(double states, double choices, double transitions) {
    return (Grid.BYTES_PER_CELL + 4) * states + 8 * choices + 6 * transitions;
  }

  private static int moveCount(GridOptions options) {
    return options.diagonal() ? MOVES.length : STRAIGHT_MOVES;
  }

  Mdp build() {
    long choices = 0;
    long transitions = 0;
    int[] scratchTarget = new int[MOVES.length];
    char[] scratchCode = new char[MOVES.length];
    for (int s = 0; s < grid.stateCount(); s++) {
      visit(s);
      choices += actionCount;
      for (int a = 0; a < actionCount; a++) {
        transitions += writeRow(actions[a], scratchTarget, scratchCode, 0);
      }
    }
    double bytes = bytes(grid.stateCount(), (double) choices, (double) transitions);
    Limits.check(grid.stateCount(), (double) transitions, bytes);
    return fill((int) choices, (int) transitions);
  }

  private Mdp fill(int choices, int transitions) {
    // The largest array first, while the heap is least broken up.
    int[] target = new int[transitions];
    char[] code = new char[transitions];
    int[] firstTransition = new int[choices + 1];
    int[] action = new int[choices];
    int[] firstChoice = new int[grid.stateCount() + 1];
    int c = 0;
    for (int s = 0; s < grid.stateCount(); s++) {
      visit(s);
      for (int a = 0; a < actionCount; a++, c++) {
        action[c] = actions[a];
        firstTransition[c + 1] = writeRow(actions[a], target, code, firstTransition[c]);
      }
      firstChoice[s + 1] = c;
    }
    return new Mdp(
        grid.stateNames(),
        Move.actionNames(),
        firstChoice,
        action,
        firstTransition,
        target,
        codes.values(),
        code,
        0);
  }

  private void visit(int state) {
    boolean terminal = grid.isTerminal(state);
    destination[STAY] = state;
    actionCount = 0;
    if (grid.options().stay()) {
      actions[actionCount++] = STAY;
    }
    for (int m = STAY + 1; m < moveCount; m++) {
      destination[m] = terminal ? Grid.WALL : grid.destination(state, MOVES[m]);
      if (destination[m] == Grid.WALL && offersBlocked) {
        destination[m] = state;
      }
      if (destination[m] != Grid.WALL) {
        actions[actionCount++] = m;
      }
    }
    if (actionCount == 0) {
      actions[actionCount++] = STAY;
    }
    if (slip > 0 && !sideways) {
      spreadNoise();
    }
  }

  private void spreadNoise() {
    outcomeCount = 0;
    int biased = 0;
    for (int m = 0; m < moveCount; m++) {
      if (bias[m] != UNBIASED) {
        int move = destination[m] == Grid.WALL ? STAY : m;
        biased |= 1 << move;
        addNoise(destination[move], bias[m]);
      }
    }
    int available = 0;
    for (int a = 0; a < actionCount; a++) {
      available |= 1 << actions[a];
    }
    // Where every action is biased, all of them share the rest.
    int sharing = (available & ~biased) == 0 ? available : available & ~biased;
    double share = unbiasedSlip / Integer.bitCount(sharing);
    for (int a = 0; a < actionCount; a++) {
      addNoise(destination[actions[a]], (sharing >> actions[a] & 1) == 1 ? share : 0);
    }
    for (int i = 0; i < outcomeCount; i++) {
      aimed[i] = codes.code(1 - slip + noise[i]);
      strayed[i] = codes.code(noise[i]);
    }
  }

  /** An insertion sort that merges repeats, which a narrow wrapped grid has. */
  private void addNoise(int state, double probability) {
    int place = outcomeCount;
    while (place > 0 && outcomes[place - 1] > state) {
      place--;
    }
    if (place > 0 && outcomes[place - 1] == state) {
      noise[place - 1] += probability;
      return;
    }
    for (int i = outcomeCount++; i > place; i--) {
      outcomes[i] = outcomes[i - 1];
      noise[i] = noise[i - 1];
    }
    outcomes[place] = state;
    noise[place] = probability;
  }

  /** Writes the transitions of one of the visited cell's actions, and returns where they end. */
  private int writeRow(int move, int[] target, char[] code, int start) {
    if (sideways) {
      return writeSidewaysRow(move, target, code, start);
    }
    if (outcomeCount <= 1) {
      target[start] = destination[move];
      code[start] = surely;
      return start + 1;
    }
    int end = start;
    for (int i = 0; i < outcomeCount; i++) {
      char chance = outcomes[i] == destination[move] ? aimed[i] : strayed[i];
      if (chance != never) {
        target[end] = outcomes[i];
        code[end++] = chance;
      }
    }
    if (end == start + 1) {
      code[start] = surely;
    }
    return end;
  }

  private int writeSidewaysRow(int move, int[] target, char[] code, int start) {
    outcomeCount = 0;
    for (int m = 0; m < STRAIGHT_MOVES; m++) {
      double chance = grid.options().sidewaysChance(MOVES[move], MOVES[m]);
      if (chance > 0) {
        addNoise(destination[m], chance);
      }
    }
    for (int i = 0; i < outcomeCount; i++) {
      target[start + i] = outcomes[i];
      code[start + i] = outcomeCount == 1 ? surely : codes.code(noise[i]);
    }
    return start + outcomeCount;
  }
}
