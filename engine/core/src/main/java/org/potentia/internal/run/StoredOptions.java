package org.potentia.internal.run;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import org.potentia.estimate.Recipe;
import org.potentia.internal.belief.job.BeliefRecipe;
import org.potentia.internal.theory.CompareRecipe;
import org.potentia.pair.PairRecipe;
import org.potentia.pair.SeedPolicy;

/** Prints recipes by the {@link OptionTable}, for {@code run.json} and checkpoint keys. */
public final class StoredOptions {
  /** The stored format has these first in their groups, unlike the help. */
  private static final List<String> STORED_FIRST =
      List.of("fully-observed", "gamma-a", "correlation", "policy", "fixed", "rounds");

  private StoredOptions() {}

  /**
   * A recipe's options, as a job's record gives them. With the model they decide every sample's
   * results, and so make the checkpoint key. Values are strings, numbers or booleans.
   */
  public static Map<String, Object> of(Recipe recipe) {
    var described = new LinkedHashMap<String, Object>();
    print(OptionTable.SETTINGS, recipe.settings(), described);
    if (recipe instanceof BeliefRecipe beliefs) {
      print(OptionTable.ONE_AGENT, beliefs.beliefs(), described);
    } else if (recipe instanceof PairRecipe pair) {
      print(OptionTable.PAIR, pair, described);
    } else if (recipe instanceof CompareRecipe compare) {
      print(OptionTable.BELIEFS, compare.query().beliefs(), described);
      print(OptionTable.join(OptionTable.CHOICE, OptionTable.COMPARE), compare.query(), described);
    }
    return described;
  }

  private static <C> void print(List<Option<C, ?>> group, C settings, Map<String, Object> into) {
    var options = new ArrayList<>(group);
    // Unsigned, the -1 of a key that is not listed comes last.
    options.sort(
        Comparator.comparing(o -> STORED_FIRST.indexOf(o.key()), Integer::compareUnsigned));
    for (Option<C, ?> option : options) {
      Object value = option.printer().apply(settings);
      if (value instanceof SeedPolicy policy) {
        into.put(option.key(), policy.toString());
        into.put(option.key() + "-hash", policy.hash());
      } else if (value instanceof OptionalDouble number) {
        number.ifPresent(given -> into.put(option.key(), given));
      } else if (value != null) {
        into.put(option.key(), Option.stored(value));
      }
    }
  }
}
