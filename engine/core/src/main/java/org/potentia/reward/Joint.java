package org.potentia.reward;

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

  /** The distribution over just these states. */
  ComponentSampler part(Model model, int[] states) {
    int firstExtra = model.mdp().stateCount();
    if (family == Family.SMOOTH) {
      Grid grid = model.grid();
      if (grid == null) {
        throw new BadInputException(
            this + " needs to know where states lie; use a .txt, .map or grid: model");
      }
      return states.length == 1
          ? new Independent(Rewards.uniform(0, 1), states)
          : new SmoothField(grid, parameter, states, firstExtra);
    }
    int total = family == Family.DIRICHLET ? 1 : (int) parameter;
    if (total > states.length) {
      throw new BadInputException(
          this + " has only " + states.length + " states to choose from; lower k");
    }
    if (total == states.length) {
      return new Independent(Rewards.bernoulli(1), states);
    }
    return family == Family.DIRICHLET
        ? new Dirichlet(parameter, states, firstExtra)
        : new ChosenStates(total, states, firstExtra);
  }

  @Override
  public String toString() {
    boolean one = family == Family.K_STATES && parameter == 1;
    return one ? Family.ONE_STATE.word() : family.format(parameter);
  }
}
