package org.potentia.cli;

import java.util.List;
import org.potentia.estimate.Settings;
import org.potentia.pair.PairRecipe;
import org.potentia.run.OptionTable;

/** What a command mixes in to say how two agents play. */
final class PairOptions extends TableOptions {
  PairOptions() {
    super(OptionTable.PAIR);
  }

  /** A recipe for each of the settings and each correlation. */
  List<PairRecipe> recipes(List<Settings> settings) {
    return arguments().pairs(settings);
  }
}
