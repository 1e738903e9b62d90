package org.potentia.rollout;

import java.util.ArrayList;
import java.util.List;
import org.apache.commons.rng.core.source64.SplitMix64;
import org.jspecify.annotations.Nullable;
import org.potentia.model.BadInputException;
import org.potentia.table.Table;

/** The states that players pass through from a start, and what they do in each. Immutable. */
public final class Rollout {
  private static final int MOST_STEPS = 1_000_000;

  private static final List<String> SOLO_COLUMNS = List.of("step", "state", "action", "reward");
  private static final List<String> DUO_COLUMNS =
      List.of("step", "state_h", "state_a", "action_h", "action_a", "reward_h", "reward_a");

  private final Players players;
  private final int start;
  private final List<Players.Turn> turns = new ArrayList<>();

  /**
   * Plays.
   *
   * @param seed decides the chance moves, and the picks among tied actions
   */
  public Rollout(Players players, int start, int steps, long seed) {
    if (steps < 1 || steps > MOST_STEPS) {
      throw new BadInputException("--steps " + steps + ": give from 1 to " + MOST_STEPS);
    }
    this.players = players;
    this.start = start;
    var random = new SplitMix64(seed);
    for (int state = start; turns.size() < steps; state = turns.getLast().next()) {
      turns.add(players.play(state, random));
    }
  }

  public Players players() {
    return players;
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
    return Table.lazy(players.count() == 1 ? SOLO_COLUMNS : DUO_COLUMNS, steps() + 1, this::row);
  }

  private List<@Nullable Object> row(int step) {
    int count = players.count();
    List<@Nullable Object> row = Table.row(new Object[1 + 3 * count]);
    row.set(0, step);
    for (int agent = 0; agent < count; agent++) {
      row.set(1 + agent, players.place(agent, state(step)));
      row.set(1 + count + agent, step < steps() ? turns.get(step).actions().get(agent) : null);
      row.set(1 + 2 * count + agent, players.reward(agent, state(step)));
    }
    return row;
  }
}
