package org.potentia.belief;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Random;
import org.potentia.Power;
import org.potentia.estimate.Settings;
import org.potentia.format.Models;
import org.potentia.format.ReadOptions;
import org.potentia.model.Mdp;
import org.potentia.model.MdpBuilder;
import org.potentia.model.Model;
import org.potentia.model.Pomdp;
import org.potentia.model.PomdpBuilder;
import org.potentia.table.Table;
import org.potentia.testing.Folders;

/** The POMDPs that the tests share. */
public final class Examples {
  private Examples() {}

  static Model model(String file, String observations) {
    return Models.read(
        Folders.dataset(file).toString(),
        ReadOptions.DEFAULT.withObservations(Folders.dataset(observations).toString()));
  }

  static Pomdp pomdp(String file, String observations) {
    return requireNonNull(model(file, observations).pomdp());
  }

  static Model classicTiger() {
    return model("tiger.csv", "tiger-observations.csv");
  }

  /** Two actions at every state, each with one or two next states. */
  public static Mdp randomMdp(Random random, int states) {
    MdpBuilder builder = Mdp.builder().numberedStates(states);
    for (int state = 0; state < states; state++) {
      for (String action : List.of("a", "b")) {
        int choice = builder.newChoice(state, action);
        double first = random.nextInt(11) / 10.0;
        builder.add(choice, random.nextInt(states), first);
        builder.add(choice, random.nextInt(states), 1 - first);
      }
    }
    return builder.build();
  }

  /** Each state's chance of the first of two observations. */
  public static double[] randomSensor(Random random, int states) {
    return random.ints(states, 0, 6).mapToDouble(fifths -> fifths / 5.0).toArray();
  }

  /** The sensor's reading is swapped for the other one with a probability. */
  public static Pomdp sensing(Mdp mdp, double[] sensor, double noise) {
    PomdpBuilder builder = Pomdp.builder(mdp);
    for (int state = 0; state < sensor.length; state++) {
      double first = sensor[state] * (1 - noise) + (1 - sensor[state]) * noise;
      builder.addForAnyAction(state, builder.observation("first"), first);
      builder.addForAnyAction(state, builder.observation("second"), 1 - first);
    }
    return builder.build();
  }

  public static Table estimate(Model model, BeliefSettings beliefs, Settings settings) {
    return Power.of(model).withThreads(1).run(beliefs.recipe(model, settings));
  }
}
