package org.potentia.solver.iteration;

import java.util.ArrayList;
import java.util.List;
import org.potentia.lanes.LaneArray;
import org.potentia.lanes.LaneType;
import org.potentia.model.Mdp;
import org.potentia.solver.Problem;
import org.potentia.solver.Structure;
import org.potentia.solver.graph.Graph;

/**
 * Models in which each action aims at one of up to four neighbours, or at staying, and a slip leads
 * evenly to any neighbour. A backup then needs only the neighbours' sum and maximum:
 *
 * <pre>  t = (1-γ) r + spread × sum;   W = max(stay × t, move × (t + aim × maximum))</pre>
 *
 * <p>The shape is read from the probabilities, whatever file they came from.
 */
public final class SlipBackups implements Backups {
  /** Where a weight lies in its row's set. */
  static final int SPREAD = 0;

  static final int AIM = 1;
  static final int MOVE = 2;
  static final int STAY = 3;

  /** A row's entry packs its address and its run, then its four neighbours' addresses. */
  static final int ENTRY = 3;

  /**
   * A run is a shape's number in its low bits, and above them how many entries from here have it.
   */
  static final int SHAPE_BITS = 6;

  static final int SHAPE_MASK = (1 << SHAPE_BITS) - 1;
  static final int WEIGHTS = 4;
  private static final int NEIGHBOURS = 4;

  /** How far a probability may be from the shape: rescaling a row moves it by a few ulps. */
  private static final double SLACK = 0x1p-51;

  private final Structure structure;
  private final double gamma;

  /**
   * One state's probabilities.
   *
   * @param slip of each neighbour that is not aimed at
   * @param idle of staying, when aiming elsewhere
   * @param aim the extra probability of what is aimed at
   */
  private record Shape(int degree, double slip, double idle, double aim, boolean canStay) {
    /** Cheaper to link than a record's own {@code equals}. */
    boolean isLike(Shape other) {
      return degree == other.degree
          && slip == other.slip
          && aim == other.aim
          && canStay == other.canStay;
    }
  }

  /** The different shapes, and which each state has. No shapes if the model does not fit. */
  private static final class Shapes {
    final List<Shape> distinct = new ArrayList<>();
    final byte[] ofState;

    Shapes(Structure structure) {
      ofState = new byte[structure.mdp().stateCount()];
      for (int state = 0; state < ofState.length; state++) {
        Shape shape =
            structure.successors().degree(state) > NEIGHBOURS ? null : guess(structure, state);
        if (shape == null || !fits(structure, state, shape) || distinct.size() > SHAPE_MASK) {
          distinct.clear();
          return;
        }
        int index = 0;
        while (index < distinct.size() && !distinct.get(index).isLike(shape)) {
          index++;
        }
        if (index == distinct.size()) {
          distinct.add(shape);
        }
        ofState[state] = (byte) index;
      }
    }

    static Shapes of(Structure structure) {
      return structure.once(Shapes.class, Shapes.class, () -> new Shapes(structure));
    }
  }

  SlipBackups(Problem problem) {
    structure = problem.structure();
    gamma = problem.gamma();
  }

  public static boolean fits(Structure structure) {
    return !Shapes.of(structure).distinct.isEmpty();
  }

  @Override
  public double error(LaneType type) {
    return 7.01 * type.roundoff() + 8 * SLACK;
  }

  @Override
  public int vectorsPerRow() {
    return 1;
  }

  @Override
  public List<BackupKernel> kernels(LaneType type, List<int[]> orders) {
    LaneArray weights = weights(type);
    return orders.stream()
        .<BackupKernel>map(
            order -> type.kernel(SlipKernel.class, entries(type, order), weights, gamma))
        .toList();
  }

  private LaneArray weights(LaneType type) {
    List<Shape> shapes = Shapes.of(structure).distinct;
    var weights = new LaneArray(type, WEIGHTS * shapes.size(), type.lanes());
    for (int i = 0; i < shapes.size(); i++) {
      Shape shape = shapes.get(i);
      // 1 - γ × (the probability of staying), written so that nothing cancels.
      double leave = 1 - gamma + gamma * shape.degree * shape.slip;
      for (int lane = 0; lane < type.lanes(); lane++) {
        weights.set(WEIGHTS * i + SPREAD, lane, gamma * shape.slip);
        weights.set(WEIGHTS * i + AIM, lane, gamma * shape.aim);
        weights.set(WEIGHTS * i + MOVE, lane, 1 / (leave + gamma * shape.aim));
        weights.set(WEIGHTS * i + STAY, lane, shape.canStay ? 1 / leave : 0);
      }
    }
    return weights;
  }

  private long[] entries(LaneType type, int[] order) {
    Graph graph = structure.successors();
    byte[] shapes = Shapes.of(structure).ofState;
    long[] entries = new long[ENTRY * order.length];
    int[] near = new int[NEIGHBOURS];
    int run = 0;
    for (int i = order.length - 1; i >= 0; i--) {
      int state = structure.stateOfRow()[order[i]];
      run = ((run & SHAPE_MASK) == shapes[state] ? run : shapes[state]) + (1 << SHAPE_BITS);
      for (int k = 0; k < NEIGHBOURS; k++) {
        // The spare row of zeros adds nothing to a sum or a maximum.
        int row = k < graph.degree(state) ? structure.row(graph.neighbour(state, k)) : order.length;
        near[k] = type.address(row);
      }
      entries[ENTRY * i] = LaneType.pack(type.address(order[i]), run);
      entries[ENTRY * i + 1] = LaneType.pack(near[0], near[1]);
      entries[ENTRY * i + 2] = LaneType.pack(near[2], near[3]);
    }
    return entries;
  }

  /** The state's shape if it has one, from its first action and from whether any aims to stay. */
  private static Shape guess(Structure structure, int state) {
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
    return new Shape(degree, slip, idle, aim, mostIdle > idle + SLACK);
  }

  /** Whether the state's actions are exactly those of its guessed shape. */
  private static boolean fits(Structure structure, int state, Shape shape) {
    Mdp mdp = structure.mdp();
    Graph graph = structure.successors();
    int degree = graph.degree(state);

    int aimedAt = 0;
    for (int choice = mdp.firstChoice(state); choice < mdp.endChoice(state); choice++) {
      int aims = 0;
      for (int k = 0; k <= degree; k++) {
        double extra =
            k < degree
                ? mdp.probability(choice, graph.neighbour(state, k)) - shape.slip
                : mdp.probability(choice, state) - shape.idle;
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
}
