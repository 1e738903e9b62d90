package org.potentia.rollout;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.rng.core.source64.SplitMix64;
import org.jspecify.annotations.Nullable;
import org.potentia.estimate.Monitor;
import org.potentia.estimate.Recipe;
import org.potentia.estimate.Subject;
import org.potentia.model.BadInputException;
import org.potentia.model.Mdp;
import org.potentia.model.Model;
import org.potentia.pair.JointModel;
import org.potentia.pair.PairRecipe;
import org.potentia.table.Table;

/**
 * The states that play passes through under one sample of rewards, and the actions taken in each.
 * Of two agents, H is 0 and A is 1. Immutable.
 */
public final class Rollout {
  private static final int MAX_STEPS = 1_000_000;

  private static final List<String> ONE_AGENT_COLUMNS =
      List.of("step", "state", "action", "reward");
  private static final List<String> TWO_AGENT_COLUMNS =
      List.of("step", "state_h", "state_a", "action_h", "action_a", "reward_h", "reward_a");

  private final Model model;
  private final Map<String, String> settings = new LinkedHashMap<>();
  private final Players players;
  private final int start;
  private final boolean episodic;
  private final List<Players.Turn> turns = new ArrayList<>();

  /**
   * The options of the command {@code rollout}.
   *
   * @param sample the index of a reward function, as in an estimate with the same settings
   * @param start where the agent, or H, starts; null for the model's start, or H's first place. A
   *     cell may be {@code 2,3}, and one agent may start evenly among the states of a condition
   * @param startA where A starts; null for the last
   * @param playSeed decides the chance moves, and the picks among tied actions
   */
  public record Setup(
      long sample, @Nullable String start, @Nullable String startA, int steps, long playSeed) {}

  /** Two agents play for a {@link PairRecipe}, on a joint model, or if A has a start. */
  public Rollout(Subject subject, Recipe recipe, Setup setup, Monitor monitor) {
    if (setup.steps < 1 || setup.steps > MAX_STEPS) {
      throw new BadInputException("--steps " + setup.steps + ": give from 1 to " + MAX_STEPS);
    }
    model = subject.model();
    settings.put("gamma", Double.toString(recipe.settings().gamma()));
    if (recipe instanceof PairRecipe || setup.startA != null || JointModel.isJoint(model.mdp())) {
      var pair = recipe instanceof PairRecipe given ? given : new PairRecipe(recipe.settings(), 0);
      settings.put("correlation", Double.toString(pair.correlation()));
      players = new TwoAgents(model, pair.prepare(subject), setup.sample);
    } else {
      if (model.pomdp() != null) {
        monitor.note("the agent sees the state: a rollout does not use the observations");
      }
      players = new SingleAgent(subject, recipe.settings(), setup.sample);
    }
    recipe.settings().agent().ifPresent(agent -> settings.put("agent", agent.name()));
    settings.put("sample", Long.toString(setup.sample));
    var random = new SplitMix64(setup.playSeed);
    start = players.start(setup.start, setup.startA, random);
    episodic = recipe.settings().episodic();
    for (int state = start; turns.size() < setup.steps; state = turns.getLast().next()) {
      turns.add(players.play(state, random));
    }
  }

  public Model model() {
    return model;
  }

  /** The discount, any correlation or agent, and the sample, by their options' names. */
  public Map<String, String> settings() {
    return Collections.unmodifiableMap(settings);
  }

  /** The states played in. For two agents they are joint. */
  public Mdp mdp() {
    return players.mdp();
  }

  public int agents() {
    return players.count();
  }

  /** Where the agent is in a state: for one agent, the state's name. */
  public String place(int agent, int state) {
    return players.place(agent, state);
  }

  public double reward(int agent, int state) {
    return players.reward(agent, state);
  }

  public int steps() {
    return turns.size();
  }

  /** The state after so many steps, from 0 to {@link #steps}. */
  public int state(int step) {
    return step == 0 ? start : turns.get(step - 1).next();
  }

  /** A row for each state passed through, with the actions that leave it; the last has none. */
  public Table table() {
    return Table.lazy(
        players.count() == 1 ? ONE_AGENT_COLUMNS : TWO_AGENT_COLUMNS, steps() + 1, this::row);
  }

  private List<@Nullable Object> row(int step) {
    int count = players.count();
    boolean over = episodic && step > 0 && mdp().isAbsorbing(state(step - 1));
    List<@Nullable Object> row = Table.row(new Object[1 + 3 * count]);
    row.set(0, step);
    for (int agent = 0; agent < count; agent++) {
      row.set(1 + agent, players.place(agent, state(step)));
      row.set(1 + count + agent, step < steps() ? turns.get(step).actions().get(agent) : null);
      row.set(1 + 2 * count + agent, over ? 0.0 : players.reward(agent, state(step)));
    }
    return row;
  }
}
