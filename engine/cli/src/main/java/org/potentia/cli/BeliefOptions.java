package org.potentia.cli;

import org.potentia.belief.BeliefSettings;
import org.potentia.run.OptionTable;

/** What a command mixes in to say how a model's observations are treated. */
final class BeliefOptions extends TableOptions {
  BeliefOptions() {
    super(OptionTable.BELIEFS);
  }

  BeliefSettings settings() {
    return arguments().beliefs();
  }
}
