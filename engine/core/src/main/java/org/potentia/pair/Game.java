package org.potentia.pair;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.potentia.lanes.LaneArray;
import org.potentia.lanes.LaneType;
import org.potentia.solver.evaluation.Stage;
import org.potentia.solver.evaluation.StochasticPolicy;
import org.potentia.solver.evaluation.View.Role;

/** One thread's workspace for playing a batch of samples through the {@link Stage}s. */
final class Game {
  private final PairRecipe recipe;
  private final LaneArray rewardsH;
  private final LaneArray rewardsA;
  private final RewardPairs.Feed feed;
  private final List<Stage> stages = new ArrayList<>();

  /** H against the seed policy. */
  private final Stage opening;

  /** A against H's policy; or, if A is fixed, what the seed policy earns it. */
  private final Stage answer;

  /** H against A's policy, in later rounds. Without any, it is the opening. */
  private final Stage reply;

  /** What H earns under both final policies. If A is fixed, it is the opening. */
  private final Stage outcome;

  private final StochasticPolicy earlierPolicyA;
  private StochasticPolicy policyH;
  private long firstSample;
  private long undecided;
  private long unsettled;

  /** How a stage sees the model, and whose rewards and discount it has. */
  record Step(Role h, Role a, Agent agent) {
    static final Step OPENING = new Step(Role.CHOOSES, Role.SEEDED, Agent.H);
    static final Step FIXED = new Step(Role.FOLLOWS, Role.SEEDED, Agent.A);
    static final Step ANSWER = new Step(Role.FOLLOWS, Role.CHOOSES, Agent.A);
    static final Step REPLY = new Step(Role.CHOOSES, Role.FOLLOWS, Agent.H);
    static final Step OUTCOME = new Step(Role.FOLLOWS, Role.FOLLOWS, Agent.H);

    /** The steps that a recipe takes. */
    static List<Step> of(PairRecipe recipe) {
      return switch (recipe.rounds()) {
        case 0 -> List.of(OPENING, FIXED);
        case 1 -> List.of(OPENING, ANSWER, OUTCOME);
        default -> List.of(OPENING, ANSWER, REPLY, OUTCOME);
      };
    }
  }

  Game(PairRecipe recipe, Views views, RewardPairs rewards, LaneType type, double tolerance) {
    this.recipe = recipe;
    this.rewardsH = new LaneArray(type, views.joint().stateCount(), type.lanes());
    this.rewardsA = rewardsH.blank();
    this.feed = rewards.new Feed(rewardsH, rewardsA, views.stateOfRow());
    List<Step> steps = Step.of(recipe);
    for (Step step : steps) {
      LaneArray own = step.agent == Agent.H ? rewardsH : rewardsA;
      stages.add(
          new Stage(
              views.of(step.h, step.a, type),
              recipe.gamma(step.agent),
              tolerance,
              own,
              feed.exact(step.agent)));
    }
    Function<Step, Stage> orOpening = step -> stages.get(Math.max(0, steps.indexOf(step)));
    this.opening = stages.get(0);
    this.answer = stages.get(1);
    this.reply = orOpening.apply(Step.REPLY);
    this.outcome = orOpening.apply(Step.OUTCOME);
    this.earlierPolicyA = answer.policy().blank();
    this.policyH = opening.policy();
    opening.follow(policyH, answer.policy());
  }

  /** Plays a whole batch, and returns a bound on the error of each POWER, given the policies. */
  double play(long firstSample) {
    this.firstSample = firstSample;
    feed.fill(firstSample);
    undecided = 0;
    policyH = opening.policy();
    double baselineBound = solve(opening);
    double boundA = respond(answer);
    unsettled = -1;
    for (int round = 2; round <= recipe.rounds() && unsettled != 0; round++) {
      earlierPolicyA.copyFrom(answer.policy());
      respond(reply);
      policyH = reply.policy();
      boundA = respond(answer);
      unsettled = earlierPolicyA.differences(answer.policy());
    }
    double boundH = recipe.isFixed() ? baselineBound : respond(outcome);
    return Math.max(baselineBound, Math.max(boundH, boundA));
  }

  private double respond(Stage stage) {
    stage.follow(policyH, answer.policy());
    return solve(stage);
  }

  private double solve(Stage stage) {
    double bound = stage.solve(firstSample);
    undecided |= stage.undecided();
    return bound;
  }

  LaneArray rewards(Agent agent) {
    return agent == Agent.H ? rewardsH : rewardsA;
  }

  LaneArray power(Agent agent) {
    return (agent == Agent.H ? outcome : answer).power();
  }

  /** H's POWER if A had kept the seed policy. */
  LaneArray baseline() {
    return opening.power();
  }

  /** The agent's last policy. That of a fixed A is not here, since it is the seed policy. */
  StochasticPolicy policy(Agent agent) {
    return agent == Agent.H ? policyH : answer.policy();
  }

  /** A bit for each lane in which some policy rests on a call that could not be proven. */
  long undecided() {
    return undecided;
  }

  /** A bit for each lane in which the last round changed A's policy. */
  long unsettled() {
    return unsettled;
  }

  double sweeps() {
    return stages.stream().mapToDouble(Stage::sweeps).sum();
  }
}
