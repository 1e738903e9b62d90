package org.potentia.theory;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.potentia.belief.BeliefSettings;
import org.potentia.format.Models;
import org.potentia.format.ReadOptions;
import org.potentia.internal.theory.Selection;
import org.potentia.internal.theory.option.DecisionProcess;
import org.potentia.model.Mdp;
import org.potentia.model.MdpBuilder;
import org.potentia.model.Model;
import org.potentia.testing.Folders;
import org.potentia.theory.option.Menu;
import org.potentia.theory.option.Options;
import org.potentia.theory.proof.Involution;

/** The models that the theory's tests share. */
final class Examples {
  private Examples() {}

  static DecisionProcess dataset(String name) {
    return DecisionProcess.of(model(name).mdp());
  }

  static Model model(String name) {
    return Models.read(Folders.dataset(name + ".csv").toString());
  }

  /** The beliefs that can be reached from some starts. */
  static Environment beliefs(String name, String observations, String... starts) {
    var options = ReadOptions.DEFAULT.withObservations(Folders.dataset(observations).toString());
    Model model = Models.read(Folders.dataset(name + ".csv").toString(), options);
    return Environment.of(model, BeliefSettings.DEFAULT, List.of(starts));
  }

  /** The RSDs that some terms name, at a state of an MDP. */
  static Menu recurrent(Options at, List<String> terms) {
    return Selection.of(Model.of(at.process().graph()), at, true, terms);
  }

  static Options options(DecisionProcess process, String node) {
    return Options.at(process, process.graph().state(node));
  }

  /**
   * Few actions and even odds, and often no way back, so that ties, copies and several recurrent
   * classes are common.
   */
  static MdpBuilder random(Random random, int states) {
    MdpBuilder builder = Mdp.builder().numberedStates(states);
    boolean forward = random.nextBoolean();
    double chance = random.nextBoolean() ? 0 : 0.4;
    for (int state = 0; state < states; state++) {
      for (int action = random.nextInt(state == 0 ? 2 : 1, 4); action > 0; action--) {
        int choice = builder.choice(state, "a" + action);
        int branches = random.nextDouble() < chance ? random.nextInt(2, 4) : 1;
        for (int i = 0; i < branches; i++) {
          builder.add(choice, random.nextInt(forward ? state : 0, states), 1.0 / branches);
        }
      }
    }
    return builder;
  }

  /** Every involution of the states 0 to {@code count - 1}. */
  static List<Involution> involutions(int count) {
    List<Involution> all = List.of(Involution.IDENTITY);
    for (int state = 0; state < count; state++) {
      List<Involution> more = new ArrayList<>(all);
      for (Involution earlier : all) {
        for (int other = 0; other < state; other++) {
          if (earlier.apply(other) == other) {
            Map<Integer, Integer> partners = new HashMap<>(earlier.partners());
            partners.putAll(Map.of(state, other, other, state));
            more.add(new Involution(partners));
          }
        }
      }
      all = more;
    }
    return all;
  }
}
