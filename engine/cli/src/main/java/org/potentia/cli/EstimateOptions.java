package org.potentia.cli;

import java.util.List;
import org.potentia.estimate.Settings;
import org.potentia.internal.run.OptionTable;

/** What a command mixes in to sample rewards and solve for them. */
final class EstimateOptions extends TableOptions {
  EstimateOptions() {
    super(OptionTable.SETTINGS);
  }

  int threads() {
    return arguments().threads();
  }

  /** The settings for each discount. */
  List<Settings> settings() {
    return arguments().settings();
  }
}
