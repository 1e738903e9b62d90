package org.potentia.cli;

import org.potentia.estimate.Settings;
import org.potentia.run.OptionTable;

/** The options that decide the numbered sequence of reward functions. */
final class RewardOptions extends TableOptions {
  RewardOptions() {
    super(OptionTable.REWARDS);
  }

  /** The default settings, but for these. */
  Settings settings() {
    return arguments().settings().getFirst();
  }
}
