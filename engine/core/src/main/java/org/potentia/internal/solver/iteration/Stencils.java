package org.potentia.internal.solver.iteration;

import java.util.ArrayList;
import java.util.List;
import org.potentia.internal.solver.Structure;
import org.potentia.internal.solver.graph.Graph;
import org.potentia.model.Mdp;

/**
 * Recognises a slippery grid from its probabilities, whatever file they came from: each action aims
 * at one of up to four neighbours, or at staying, and a slip leads evenly to any neighbour.
 */
final class Stencils {
  static final int NEIGHBOURS = 4;

  /** A stencil's number fits in this many bits. */
  static final int BITS = 6;

  /** How far a probability may be from the stencil: rescaling a row moves it by a few ulps. */
  static final double SLACK = 0x1p-51;

  /** The different stencils. Empty if the model does not fit. */
  final List<Stencil> distinct = new ArrayList<>();

  private final byte[] ofRow;

  /**
   * One state's probabilities.
   *
   * @param slip of each neighbour that is not aimed at
   * @param idle of staying, when aiming elsewhere
   * @param aim the extra probability of what is aimed at
   */
  record Stencil(int degree, double slip, double idle, double aim, boolean canStay) {
    /** Cheaper to link than a record's own {@code equals}. */
    boolean isLike(Stencil other) {
      return degree == other.degree
          && slip == other.slip
          && aim == other.aim
          && canStay == other.canStay;
    }
  }

  private Stencils(Structure structure) {
    ofRow = new byte[structure.mdp().stateCount()];
    for (int state = 0; state < ofRow.length; state++) {
      Stencil stencil =
          structure.successors().degree(state) > NEIGHBOURS ? null : guess(structure, state);
      if (stencil == null || !fits(structure, state, stencil) || distinct.size() == 1 << BITS) {
        distinct.clear();
        return;
      }
      int index = 0;
      while (index < distinct.size() && !distinct.get(index).isLike(stencil)) {
        index++;
      }
      if (index == distinct.size()) {
        distinct.add(stencil);
      }
      ofRow[structure.row(state)] = (byte) index;
    }
  }

  static Stencils of(Structure structure) {
    return structure.once(Stencils.class, Stencils.class, () -> new Stencils(structure));
  }

  /** The row's place in {@link #distinct}. */
  int ofRow(int row) {
    return ofRow[row];
  }

  /** The state's stencil if it has one, from its first action and from whether any aims to stay. */
  private static Stencil guess(Structure structure, int state) {
    Mdp mdp = structure.mdp();
    int degree = structure.successors().degree(state);
    double slip = degree == 0 ? 0 : 1;
    double idle = 1;
    double mostIdle = 0;
    for (int choice = mdp.firstChoice(state); choice < mdp.endChoice(state); choice++) {
      double stays = mdp.probability(choice, state);
      idle = Math.min(idle, stays);
      mostIdle = Math.max(mostIdle, stays);
      if (degree > 0) {
        slip = Math.min(slip, mdp.probability(choice, structure.successors().neighbour(state, 0)));
      }
    }
    double aim = Math.max(0, 1 - idle - degree * slip);
    return new Stencil(degree, slip, idle, aim, mostIdle > idle + SLACK);
  }

  /** Whether the state's actions are exactly those of its guessed stencil. */
  private static boolean fits(Structure structure, int state, Stencil stencil) {
    Mdp mdp = structure.mdp();
    Graph graph = structure.successors();
    int degree = graph.degree(state);

    int aimedAt = 0;
    for (int choice = mdp.firstChoice(state); choice < mdp.endChoice(state); choice++) {
      int aims = 0;
      for (int k = 0; k <= degree; k++) {
        double extra =
            k < degree
                ? mdp.probability(choice, graph.neighbour(state, k)) - stencil.slip
                : mdp.probability(choice, state) - stencil.idle;
        if (Math.abs(extra - stencil.aim) <= SLACK) {
          aimedAt |= 1 << k;
          aims++;
        } else if (Math.abs(extra) > SLACK) {
          return false;
        }
      }
      if (aims == 0) {
        return false;
      }
    }
    return (~aimedAt & ((1 << degree) - 1)) == 0;
  }
}
