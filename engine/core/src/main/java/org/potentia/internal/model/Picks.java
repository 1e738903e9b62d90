package org.potentia.internal.model;

import org.potentia.model.BadInputException;
import org.potentia.model.Model;

/** Looks up the conditions that stand where some states are needed, or just one. */
public final class Picks {
  private Picks() {}

  public static int[] some(Model model, String condition) {
    int[] states = model.states(condition);
    BadInputException.require(states.length > 0, "no state meets '" + condition + "'; loosen it");
    return states;
  }

  /** Whether the text is a condition of this model, whether or not a state meets it. */
  public static boolean isCondition(Model model, String text) {
    try {
      model.states(text);
      return true;
    } catch (BadInputException _) {
      return false;
    }
  }

  public static int one(Model model, String condition) {
    int[] states = some(model, condition);
    if (states.length > 1) {
      throw new BadInputException(
          "%d states meet '%s', such as '%s' and '%s', but this needs one; narrow it with &"
              .formatted(
                  states.length,
                  condition,
                  model.mdp().stateName(states[0]),
                  model.mdp().stateName(states[1])));
    }
    return states[0];
  }
}
