package org.potentia.estimate;

import java.io.Serializable;
import org.potentia.internal.estimate.Job;

/**
 * What to estimate, in a form that can be stored or sent to another machine. {@link #prepare} is
 * for the engine's own use.
 */
public interface Recipe extends Serializable {
  /** POWER or optimality probability in a fully observed MDP. */
  static Recipe of(Settings settings) {
    return new MdpRecipe(settings);
  }

  Settings settings();

  /** Checks the settings against the model, and plans the work. */
  Job prepare(Subject subject);
}
