package org.potentia.internal.format.world;

import java.util.List;
import org.potentia.model.Explorer;
import org.potentia.model.GridOptions;
import org.potentia.model.Move;

/** A world's transitions: each action's outcomes, mixed by slip. */
final class WorldDynamics implements Explorer.Step<Variables.State> {
  private final World world;
  private final List<Agent.Action> actions;

  /** By the action chosen, and then the action played. */
  private final double[][] chance;

  private final boolean sideways;
  private final EveryStep step;

  WorldDynamics(World world, GridOptions options) {
    this.world = world;
    actions = new Agent(world).actions(options.stay());
    sideways = options.sideways();
    step = new EveryStep(world.variables.start());
    chance = new double[actions.size()][actions.size()];
    for (int chosen = 0; chosen < chance.length; chosen++) {
      for (int played = 0; played < chance.length; played++) {
        chance[chosen][played] = chance(actions.get(chosen), actions.get(played), options);
      }
    }
  }

  private double chance(Agent.Action chosen, Agent.Action played, GridOptions options) {
    return options.sideways()
        ? options.sidewaysChance(Move.named(chosen.name()), Move.named(played.name()))
        : options.slip() / actions.size() + (chosen.equals(played) ? 1 - options.slip() : 0);
  }

  List<Agent.Action> actions() {
    return actions;
  }

  @Override
  public void from(Variables.State state, Explorer.Successors<Variables.State> next) {
    world.variables.unpack(state, step.before);
    step.undo();
    if (world.hasEnded(step)) {
      return;
    }
    if (sideways) {
      // Adding nothing lists the actions in their order, whichever of them slips first.
      actions.forEach(action -> next.add(action.name(), state, 0));
    }
    for (int played = 0; played < chance.length; played++) {
      do {
        world.play(step, actions.get(played));
        Variables.State reached = world.variables.pack(step.now);
        for (int chosen = 0; chosen < chance.length; chosen++) {
          if (chance[chosen][played] > 0) {
            next.add(
                actions.get(chosen).name(), reached, chance[chosen][played] * step.probability());
          }
        }
      } while (step.next());
    }
  }
}
