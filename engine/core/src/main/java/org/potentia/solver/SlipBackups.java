package org.potentia.solver;

import java.util.Arrays;
import org.potentia.lanes.LaneType;
import org.potentia.model.Mdp;

/**
 * Models in which each action aims at one of up to four neighbours, or at staying, and a slip leads
 * evenly to any neighbour. A backup then needs only the neighbours' sum and maximum:
 *
 * <pre>  t = (1-γ) r + spread × sum;   W = max(stay × t, move × (t + aim × maximum))</pre>
 *
 * <p>The shape is read from the probabilities, whatever file they came from.
 */
final class SlipBackups implements Backups {
  static final int NEIGHBOURS = 4;
  static final int SPREAD = 0;
  static final int AIM = 1;
  static final int MOVE = 2;
  static final int STAY = 3;
  static final int WEIGHTS = 4;

  /** How far a probability may be from the shape: rescaling a row moves it by a few ulps. */
  private static final double SLACK = 0x1p-51;

  /** Four rows for each row; the spare row of zeros where there are fewer. */
  final int[] neighbours;

  /** {@link #WEIGHTS} for each row. */
  final double[] weights;

  final double gamma;

  /**
   * One state's probabilities.
   *
   * @param slip of each neighbour that is not aimed at
   * @param idle of staying, when aiming elsewhere
   * @param aim the extra probability of what is aimed at
   */
  private record Shape(double slip, double idle, double aim, boolean canStay) {}

  SlipBackups(Problem problem) {
    Structure structure = problem.structure();
    Graph graph = structure.successors();
    int rows = graph.nodes();
    gamma = problem.gamma();
    neighbours = new int[NEIGHBOURS * rows];
    weights = new double[WEIGHTS * rows];
    Arrays.fill(neighbours, rows);
    for (int state = 0; state < rows; state++) {
      int row = structure.row(state);
      int degree = graph.degree(state);
      for (int k = 0; k < degree; k++) {
        neighbours[NEIGHBOURS * row + k] = structure.row(graph.neighbour(state, k));
      }
      Shape shape = guess(structure, state);
      // 1 - γ × (the probability of staying), written so that nothing cancels.
      double leave = 1 - gamma + gamma * degree * shape.slip;
      weights[WEIGHTS * row + SPREAD] = gamma * shape.slip;
      weights[WEIGHTS * row + AIM] = gamma * shape.aim;
      weights[WEIGHTS * row + MOVE] = 1 / (leave + gamma * shape.aim);
      weights[WEIGHTS * row + STAY] = shape.canStay ? 1 / leave : 0;
    }
  }

  static boolean fits(Structure structure) {
    return structure.once(
        SlipBackups.class,
        Boolean.class,
        () -> Arrays.stream(structure.stateOfRow()).allMatch(state -> fits(structure, state)));
  }

  @Override
  public int roundings() {
    return 8;
  }

  @Override
  public long work() {
    return neighbours.length;
  }

  @Override
  public BackupKernel kernel(LaneType type) {
    return type.kernel(SlipKernel.class, this);
  }

  /** The state's shape if it has one, from its first action and from whether any aims to stay. */
  private static Shape guess(Structure structure, int state) {
    Mdp mdp = structure.mdp();
    int degree = structure.successors().degree(state);
    double slip = degree == 0 ? 0 : 1;
    double idle = 1;
    double mostIdle = 0;
    for (int choice = mdp.firstChoice(state); choice < mdp.endChoice(state); choice++) {
      double stays = probability(mdp, choice, state);
      idle = Math.min(idle, stays);
      mostIdle = Math.max(mostIdle, stays);
      if (degree > 0) {
        slip = Math.min(slip, probability(mdp, choice, structure.successors().neighbour(state, 0)));
      }
    }
    double aim = Math.max(0, 1 - idle - degree * slip);
    return new Shape(slip, idle, aim, mostIdle > idle + SLACK);
  }

  /** Whether the state's actions are exactly those of its guessed shape. */
  private static boolean fits(Structure structure, int state) {
    Mdp mdp = structure.mdp();
    Graph graph = structure.successors();
    int degree = graph.degree(state);
    if (degree > NEIGHBOURS) {
      return false;
    }
    Shape shape = guess(structure, state);
    int aimedAt = 0;
    for (int choice = mdp.firstChoice(state); choice < mdp.endChoice(state); choice++) {
      int aims = 0;
      for (int k = 0; k <= degree; k++) {
        double extra =
            k < degree
                ? probability(mdp, choice, graph.neighbour(state, k)) - shape.slip
                : probability(mdp, choice, state) - shape.idle;
        if (Math.abs(extra - shape.aim) <= SLACK) {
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

  private static double probability(Mdp mdp, int choice, int target) {
    for (int t = mdp.firstTransition(choice); t < mdp.endTransition(choice); t++) {
      if (mdp.target(t) == target) {
        return mdp.probability(t);
      }
    }
    return 0;
  }
}
