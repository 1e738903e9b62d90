package org.potentia.pair;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.potentia.internal.lanes.LaneArray;
import org.potentia.internal.lanes.LaneType;
import org.potentia.internal.solver.evaluation.BestResponse;
import org.potentia.internal.solver.evaluation.InducedMdp.Role;
import org.potentia.internal.solver.evaluation.StochasticPolicy;

/** One thread's workspace for playing a batch of samples through the {@link BestResponse}s. */
final class Game {
  private final PairRecipe recipe;
  private final LaneArray rewardsH;
  private final LaneArray rewardsA;
  private final RewardPairs.Feed feed;
  private final List<BestResponse> responses = new ArrayList<>();

  /** H against the seed policy. */
  private final BestResponse opening;

  /** A against H's policy; or, if A is fixed, what the seed policy earns it. */
  private final BestResponse answer;

  /** H against A's policy, in later rounds. Without any, it is the opening. */
  private final BestResponse reply;

  /** What H earns under both final policies. If A is fixed, it is the opening. */
  private final BestResponse outcome;

  private final StochasticPolicy earlierPolicyA;
  private StochasticPolicy policyH;
  private long firstSample;
  private long undecided;
  private long unsettled;

  /** How a best response sees the model, and whose rewards and discount it has. */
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

  Game(
      PairRecipe recipe,
      InducedMdps inducedMdps,
      RewardPairs rewards,
      LaneType type,
      double tolerance) {
    this.recipe = recipe;
    this.rewardsH = new LaneArray(type, inducedMdps.joint().stateCount(), type.lanes());
    this.rewardsA = rewardsH.blank();
    this.feed = rewards.new Feed(rewardsH, rewardsA, inducedMdps.stateOfRow());
    List<Step> steps = Step.of(recipe);
    for (Step step : steps) {
      LaneArray own = step.agent == Agent.H ? rewardsH : rewardsA;
      responses.add(
          new BestResponse(
              inducedMdps.of(step.h, step.a, type),
              recipe.gamma(step.agent),
              tolerance,
              own,
              feed.exact(step.agent)));
    }
    Function<Step, BestResponse> orOpening =
        step -> responses.get(Math.max(0, steps.indexOf(step)));
    this.opening = responses.get(0);
    this.answer = responses.get(1);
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

  private double respond(BestResponse response) {
    response.follow(policyH, answer.policy());
    return solve(response);
  }

  private double solve(BestResponse response) {
    double bound = response.solve(firstSample);
    undecided |= response.undecided();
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
    return responses.stream().mapToDouble(BestResponse::sweeps).sum();
  }
}
