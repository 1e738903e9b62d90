package org.potentia.reward;

import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.io.Serializable;
import java.util.List;
import org.potentia.model.BadInputException;
import org.potentia.model.Model;
import org.potentia.model.Variable;

/** A clause of a spec that says which features of a state its reward depends on. */
sealed interface Term extends Serializable permits Term.By, Features {
  /** Like {@link Rewards#fingerprint}. */
  default String fingerprint() {
    return toString();
  }

  /** One draw for each combination of these variables' values. */
  record By(List<String> variables) implements Term {
    public By {
      variables = List.copyOf(variables);
      BadInputException.require(
          !variables.isEmpty() && !variables.contains(""),
          "by() lacks a variable's name; write by(agent) or by(agent,key)");
    }

    /** By state, a number that is the same just where all the values are. */
    int[] combinations(Model model) {
      int[] combinations = new int[model.mdp().stateCount()];
      for (String name : variables) {
        Variable variable = model.variable(name);
        var numbers = new Long2IntOpenHashMap();
        for (int state = 0; state < combinations.length; state++) {
          long pair = (long) combinations[state] << Integer.SIZE | variable.index(state);
          numbers.putIfAbsent(pair, numbers.size());
          combinations[state] = numbers.get(pair);
        }
      }
      return combinations;
    }

    @Override
    public String toString() {
      return SpecText.call(Specs.BY, variables);
    }
  }
}
