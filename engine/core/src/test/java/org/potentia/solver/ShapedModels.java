package org.potentia.solver;

import java.util.Arrays;
import java.util.function.IntBinaryOperator;
import java.util.function.IntPredicate;
import java.util.random.RandomGenerator;
import org.potentia.model.Mdp;
import org.potentia.model.MdpBuilder;

/** Models whose rows repeat, as those of worlds do, and one whose rows do not. */
public final class ShapedModels {
  private static final int[][] WAYS = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};

  private ShapedModels() {}

  /** A square grid whose moves slip to either side, with holes that are never left. */
  public static Mdp sideways(int side, double slip, IntPredicate isHole) {
    MdpBuilder builder = Mdp.builder().numberedStates((long) side * side);
    for (int state = 0; state < side * side; state++) {
      boolean hole = isHole.test(state);
      for (int way = 0; way < WAYS.length; way++) {
        int choice = builder.choice(state, "a" + way);
        for (int turn = -1; turn <= 1; turn++) {
          int[] step = WAYS[Math.floorMod(way + turn, WAYS.length)];
          int row = Math.clamp(state / side + step[0], 0, side - 1);
          int column = Math.clamp(state % side + step[1], 0, side - 1);
          builder.add(choice, hole ? state : row * side + column, turn == 0 ? 1 - slip : slip / 2);
        }
      }
    }
    return builder.build();
  }

  /**
   * Corridors with one-way doors into later ones. Each is slippery, or firm, or a slide that is
   * never climbed, and of any length up to the longest.
   */
  public static Mdp rooms(RandomGenerator random, int count, int longest) {
    int[] ends = random.ints(count, 1, longest + 1).toArray();
    Arrays.parallelPrefix(ends, Integer::sum);
    int states = ends[count - 1];
    MdpBuilder builder = Mdp.builder().numberedStates(states);
    for (int room = 0, first = 0; room < count; first = ends[room++]) {
      int kind = random.nextInt(3);
      for (int state = first; state < ends[room]; state++) {
        int ahead = Math.min(state + 1, ends[room] - 1);
        int behind = kind == 2 ? state : Math.max(state - 1, first);
        for (int[] way : new int[][] {{ahead, behind}, {behind, ahead}}) {
          int choice = builder.choice(state, way[0] == ahead && way[1] == behind ? "on" : "back");
          builder.add(choice, way[0], 0.75);
          builder.add(choice, way[kind == 1 ? 0 : 1], 0.25);
          if (ahead == behind) {
            break;
          }
        }
        if (ends[room] < states && (state == first || random.nextInt(16) == 0)) {
          int next = random.nextInt(ends[room], Math.min(states, ends[room] + longest));
          builder.add(builder.choice(state, "door"), next, 1);
        }
      }
    }
    return builder.build();
  }

  /** A deterministic model, whose actions lead where the function of state and action says. */
  public static Mdp moves(int states, int actions, IntBinaryOperator next) {
    MdpBuilder builder = Mdp.builder().numberedStates(states);
    for (int state = 0; state < states; state++) {
      for (int action = 0; action < actions; action++) {
        builder.add(builder.choice(state, "a" + action), next.applyAsInt(state, action), 1);
      }
    }
    return builder.build();
  }

  /** Each state has one or two actions, with up to three outcomes of any probability. */
  public static Mdp uneven(RandomGenerator random, int states) {
    MdpBuilder builder = Mdp.builder().numberedStates(states);
    for (int state = 0; state < states; state++) {
      for (int action = random.nextInt(2); action >= 0; action--) {
        int choice = builder.choice(state, "a" + action);
        double[] weights = random.doubles(random.nextInt(1, 4), 0.1, 1).toArray();
        for (double weight : weights) {
          builder.add(choice, random.nextInt(states), weight / Arrays.stream(weights).sum());
        }
      }
    }
    return builder.build();
  }
}
