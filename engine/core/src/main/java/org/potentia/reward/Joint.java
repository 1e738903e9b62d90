package org.potentia.reward;

import org.jspecify.annotations.Nullable;
import org.potentia.internal.reward.component.ChosenStates;
import org.potentia.internal.reward.component.ComponentSampler;
import org.potentia.internal.reward.component.Dirichlet;
import org.potentia.internal.reward.component.SmoothField;
import org.potentia.model.BadInputException;
import org.potentia.model.Grid;
import org.potentia.model.Model;

/** A distribution whose states' rewards depend on each other. */
record Joint(Family family, double parameter) implements Rewards {
  Joint {
    family.check(parameter);
  }

  @Override
  public RewardSampler on(Model model) {
    return Composite.of(this).on(model);
  }

  /** The sum of the rewards, for any family but {@code smooth}. */
  int total() {
    return family == Family.DIRICHLET ? 1 : (int) parameter;
  }

  /**
   * The distribution over just these states, or weights.
   *
   * @param grid whose cells they are, if any
   * @param firstExtra the first dimension that no other part uses
   */
  ComponentSampler part(@Nullable Grid grid, int[] states, int firstExtra) {
    if (family == Family.SMOOTH) {
      if (grid == null) {
        throw new BadInputException(
            this
                + " needs to know where states lie; use a .txt, .map or grid: model, without by() or features()");
      }
      return states.length == 1
          ? Rewards.uniform(0, 1).part(states)
          : new SmoothField(grid, parameter, states, firstExtra);
    }
    int total = total();
    if (total > states.length) {
      throw new BadInputException(
          this + " has only " + states.length + " states to choose from; lower k");
    }
    if (total == states.length) {
      return Rewards.bernoulli(1).part(states);
    }
    return family == Family.DIRICHLET
        ? new Dirichlet(parameter, states, firstExtra)
        : new ChosenStates(total, states, firstExtra, family == Family.EACH_STATE);
  }

  @Override
  public String toString() {
    if (family == Family.EACH_STATE) {
      return family.word();
    }
    boolean one = family == Family.K_STATES && parameter == 1;
    return one ? Family.ONE_STATE.word() : family.format(parameter);
  }
}
