package org.potentia.pair;

import java.util.Arrays;
import org.potentia.lanes.LaneArray;
import org.potentia.reward.RewardSource;

/**
 * One sample, played out: both agents' rewards, final policies and terms in POWER. Immutable.
 * States and actions are numbered as in the {@link JointModel}.
 */
public final class Play {
  private final Result h;
  private final Result a;
  private final boolean decided;

  /** One agent's numbers, by state. */
  private static final class Result {
    final double[] rewards;
    final double[] power;
    final double[][] policy;

    Result(double[] rewards, double[] power, double[][] policy) {
      this.rewards = rewards;
      this.power = power;
      this.policy = policy;
    }
  }

  Play(Game game, int lane, Views views, RewardSource source, boolean fixed) {
    this.h =
        new Result(
            byState(game.rewards(Agent.H), lane, views, source),
            byState(game.power(Agent.H), lane, views, source),
            policy(game, Agent.H, lane, views));
    this.a =
        new Result(
            byState(game.rewards(Agent.A), lane, views, source),
            byState(game.power(Agent.A), lane, views, source),
            fixed ? views.seed() : policy(game, Agent.A, lane, views));
    this.decided = (game.undecided() >>> lane & 1) == 0;
  }

  private static double[] byState(LaneArray units, int lane, Views views, RewardSource source) {
    double[] numbers = new double[units.rows()];
    for (int row = 0; row < numbers.length; row++) {
      numbers[views.stateOfRow()[row]] = source.reward(units.get(row, lane));
    }
    return numbers;
  }

  private static double[][] policy(Game game, Agent agent, int lane, Views views) {
    double[][] policy = new double[views.joint().stateCount()][];
    int choice = 0;
    for (int state : views.stateOfRow()) {
      int first = View.policyRow(choice);
      policy[state] = new double[views.joint().actions(agent, state).size()];
      Arrays.setAll(policy[state], action -> game.policy(agent).get(first + action, lane));
      choice += policy[state].length;
    }
    return policy;
  }

  public double reward(Agent agent, int state) {
    return of(agent).rewards[state];
  }

  /** The sample's term in the agent's POWER. */
  public double power(Agent agent, int state) {
    return of(agent).power[state];
  }

  /** The probability with which the agent takes each of its {@link JointModel#actions}. */
  public double[] policy(Agent agent, int state) {
    return of(agent).policy[state].clone();
  }

  /** Whether every action was proven to tie with the best or not to. */
  public boolean isDecided() {
    return decided;
  }

  private Result of(Agent agent) {
    return agent == Agent.H ? h : a;
  }
}
