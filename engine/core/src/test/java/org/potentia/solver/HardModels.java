package org.potentia.solver;

import java.util.random.RandomGenerator;
import org.potentia.model.Mdp;
import org.potentia.model.MdpBuilder;

/** Small random models of each kind that some solver treats specially, or finds hard. */
public final class HardModels {
  private HardModels() {}

  /** The kinds take turns as {@code round} counts up. */
  public static Mdp draw(RandomGenerator random, int round) {
    return switch (round % 8) {
      case 0 -> reversible(random, 0);
      case 1 -> reversible(random, random.nextInt(1, 11) / 10.0);
      case 2 -> slowlyMixing(random);
      case 3 -> dense(random);
      case 6 -> oneWay(random, random.nextInt(3, 40), false);
      case 7 -> oneWay(random, random.nextInt(3, 40), true);
      default -> AwkwardModels.draw(random, 12);
    };
  }

  /** An undirected graph, often disconnected, in which some states can stay and some absorb. */
  private static Mdp reversible(RandomGenerator random, double slip) {
    int states = random.nextInt(2, 20);
    int mostMoves = slip > 0 ? 4 : 7;
    boolean[][] edge = new boolean[states][states];
    int[] degree = new int[states];
    for (int i = random.nextInt(3 * states); i > 0; i--) {
      int a = random.nextInt(states);
      int b = random.nextInt(states);
      if (a != b && !edge[a][b] && degree[a] < mostMoves && degree[b] < mostMoves) {
        edge[a][b] = true;
        edge[b][a] = true;
        degree[a]++;
        degree[b]++;
      }
    }
    int staysInTwo = random.nextInt(3);
    MdpBuilder builder = Mdp.builder().numberedStates(states);
    for (int state = random.nextInt(2); state < states; state++) {
      edge[state][state] = random.nextInt(2) < staysInTwo;
      int actions = degree[state] + (edge[state][state] ? 1 : 0);
      for (int aim = 0; aim < states; aim++) {
        int choice = edge[state][aim] ? builder.choice(state, "to" + aim) : -1;
        for (int next = 0; choice >= 0 && next < states; next++) {
          if (edge[state][next]) {
            builder.add(choice, next, (next == aim ? 1 - slip : 0) + slip / actions);
          }
        }
      }
    }
    return builder.build();
  }

  /**
   * A deterministic model of one-way rings, of any length, with some moves between any two states.
   *
   * @param allStay whether every state can stay; otherwise few can
   */
  public static Mdp oneWay(RandomGenerator random, int states, boolean allStay) {
    int ring = random.nextInt(3, states + 1);
    int shortcutsInFour = random.nextInt(1, 5);
    boolean someStay = random.nextBoolean();
    MdpBuilder builder = Mdp.builder().numberedStates(states);
    for (int state = 0; state < states; state++) {
      int first = state / ring * ring;
      int next = state + 1 == Math.min(first + ring, states) ? first : state + 1;
      builder.add(builder.choice(state, "on"), next, 1);
      if (random.nextInt(4) < shortcutsInFour) {
        builder.add(builder.choice(state, "jump"), random.nextInt(states), 1);
      }
      if (allStay || (someStay && random.nextInt(8) == 0)) {
        builder.add(builder.choice(state, "stay"), state, 1);
      }
    }
    return builder.build();
  }

  /**
   * A model's states as the variable {@code agent}, beside a {@code light} that some moves switch.
   * A few moves are barred in the dark, so rewards on the agent alone leave ties and near ties.
   */
  public static Mdp withLight(RandomGenerator random, Mdp mdp) {
    MdpBuilder builder = Mdp.builder();
    String name = "agent=%d light=%d";
    for (int from = 0; from < 2 * mdp.stateCount(); from++) {
      int state = from / 2;
      for (int choice = mdp.firstChoice(state); choice < mdp.endChoice(state); choice++) {
        boolean barred = choice > mdp.firstChoice(state) && from % 2 == 0 && random.nextInt(6) == 0;
        for (int flip = random.nextInt(2); flip >= 0 && !barred; flip--) {
          for (int t = mdp.firstTransition(choice); t < mdp.endTransition(choice); t++) {
            builder.add(
                name.formatted(state, from % 2),
                mdp.actionName(choice) + flip,
                name.formatted(mdp.target(t), from % 2 ^ flip),
                mdp.probability(t));
          }
        }
      }
    }
    return builder.build();
  }

  /** Rings that leak into each other very rarely. */
  private static Mdp slowlyMixing(RandomGenerator random) {
    int ring = random.nextInt(1, 5);
    int states = ring * random.nextInt(2, 4);
    MdpBuilder builder = Mdp.builder().numberedStates(states);
    for (int state = 0; state < states; state++) {
      for (int action = random.nextInt(2); action >= 0; action--) {
        int choice = builder.choice(state, "a" + action);
        double leak = Math.pow(10, -random.nextInt(2, 8));
        builder.add(choice, state / ring * ring + (state + 1) % ring, 1 - leak);
        builder.add(choice, random.nextInt(states), leak);
      }
    }
    return builder.build();
  }

  private static Mdp dense(RandomGenerator random) {
    int states = random.nextInt(2, 10);
    MdpBuilder builder = Mdp.builder().numberedStates(states);
    for (int state = 0; state < states; state++) {
      for (int action = 0; action < 3; action++) {
        int choice = builder.choice(state, "a" + action);
        double rest = 1;
        for (int outcome = random.nextInt(2 * states); outcome >= 0; outcome--) {
          double share = outcome == 0 ? rest : rest * random.nextDouble();
          builder.add(choice, random.nextInt(states), share);
          rest -= share;
        }
      }
    }
    return builder.build();
  }
}
