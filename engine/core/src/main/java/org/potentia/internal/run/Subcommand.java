package org.potentia.internal.run;

import java.util.List;
import java.util.Locale;
import org.potentia.belief.BeliefSettings;
import org.potentia.estimate.Recipe;
import org.potentia.estimate.Settings;
import org.potentia.internal.theory.CompareRecipe;
import org.potentia.model.Model;

/** The commands that run recipes on a model, and that a sweep can therefore repeat. */
public enum Subcommand {
  ESTIMATE,
  PAIR,
  COMPARE;

  /** Its options, but for those that say how the model is read. */
  public List<Option<?, ?>> options() {
    if (this == COMPARE) {
      return OptionTable.join(
          OptionTable.CHOICE,
          OptionTable.COMPARE,
          OptionTable.THEORY,
          List.of(OptionTable.OUT, OptionTable.OVERWRITE, OptionTable.CHECKPOINT_SECONDS));
    }
    return OptionTable.join(
        OptionTable.SETTINGS,
        OptionTable.STORAGE,
        this == PAIR ? OptionTable.PAIR : OptionTable.ONE_AGENT);
  }

  /** What to estimate, given the settings of each discount. Their tables share their columns. */
  public List<? extends Recipe> recipes(Arguments arguments, List<Settings> settings, Model model) {
    if (this == PAIR) {
      return arguments.pairs(settings);
    }
    if (this == COMPARE) {
      return CompareRecipe.of(arguments.query(), settings);
    }
    BeliefSettings beliefs = arguments.beliefs();
    return settings.stream().map(each -> beliefs.recipe(model, each)).toList();
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
