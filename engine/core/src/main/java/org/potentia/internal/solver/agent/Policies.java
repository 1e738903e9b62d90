package org.potentia.internal.solver.agent;

import static org.potentia.model.BadInputException.require;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.exact.RewardScale;
import org.potentia.internal.solver.Batch;
import org.potentia.internal.solver.Problem;
import org.potentia.internal.solver.Ranker;
import org.potentia.internal.solver.evaluation.StochasticPolicy;
import org.potentia.internal.solver.policy.Policy;
import org.potentia.model.Mdp;
import org.potentia.solver.PolicyGenerator;

/** One thread's means to find an agent's policy for each sample of a {@link Batch}. */
public abstract class Policies {
  final Batch batch;
  final Mdp mdp;

  /** One for each vector of the batch's width, made when first asked for. */
  private final @Nullable StochasticPolicy[] parts;

  Policies(Batch batch) {
    this.batch = batch;
    this.mdp = batch.problem().mdp();
    this.parts = new StochasticPolicy[batch.rewards().vectorsPerRow()];
  }

  /**
   * The policies of an agent, for a batch whose problem is {@linkplain Problem#ranked ranked}.
   *
   * @param horizon the steps over which an error in a probability will add up
   */
  public static Policies of(PolicyGenerator agent, Batch batch, RewardScale scale, double horizon) {
    return switch (agent) {
      case PolicyGenerator.Optimal _ -> EvenPolicies.optimal(batch, scale.exact(), 0);
      case PolicyGenerator.EpsilonGreedy greedy ->
          EvenPolicies.optimal(batch, scale.exact(), greedy.epsilon());
      case PolicyGenerator.FiniteHorizon finite ->
          new EvenPolicies(
              batch, new FiniteHorizonRanker(batch, scale.exact(), finite.horizon()), 0, false);
      case PolicyGenerator.Boltzmann soft ->
          new BoltzmannPolicies(batch, scale, soft.temperature(), horizon);
      case PolicyGenerator.Custom custom -> new CustomPolicies(batch, scale, custom);
    };
  }

  /** Refuses an agent that has no meaning for the problem, or is past a limit. */
  public static void check(PolicyGenerator agent, Problem problem) {
    require(
        !(agent instanceof PolicyGenerator.Boltzmann)
            || (problem.gamma() > 0 && problem.gamma() < 1),
        "--agent boltzmann has no meaning at gamma 0, where Q* ignores the action, or at gamma 1,"
            + " where Q* is infinite; give a discount between them",
        "agent",
        "gamma");
    if (agent instanceof PolicyGenerator.FiniteHorizon finite) {
      FiniteHorizonRanker.check(problem.mdp(), finite.horizon());
    }
  }

  /** Whether the batch must be solved before {@link #find}. */
  public boolean needsValues() {
    return true;
  }

  /** Whether every action always has some chance. */
  boolean takesEveryAction() {
    return false;
  }

  /** Finds the policies of the first lanes. Later lanes get some valid policy. */
  public abstract void find(long firstSample, int lanes);

  /** As {@link Policy#read}. */
  public boolean read(int state, int lane, double[] probabilities) {
    int lanes = batch.plan().type().lanes();
    part(lane / lanes).read(batch.problem().structure().row(state), lane % lanes, probabilities);
    return true;
  }

  /** As {@link Policy#relativeError}. */
  public abstract double relativeError();

  /** A bit for each lane in which the state's policy turns on an undecided call. */
  public long undecided(int state) {
    return 0;
  }

  /** A bit for each lane in which some state's does. */
  public long undecided() {
    return 0;
  }

  /** Gives the optimal actions that {@link #find} found on its way, if it finds them. */
  public Optional<Ranker> optimalRanker() {
    return Optional.empty();
  }

  /**
   * The policies in one vector's lanes. Where calls are undecided, they treat all the possible
   * actions as best.
   */
  public StochasticPolicy policy(int part) {
    return part(part);
  }

  final StochasticPolicy part(int part) {
    StochasticPolicy policy = parts[part];
    if (policy == null) {
      policy = StochasticPolicy.blank(batch.problem().structure(), batch.plan().type());
      parts[part] = policy;
    }
    return policy;
  }

  /** One lane's policy, which changes with each {@link #find}. */
  public final Policy lane(int lane) {
    return new Policy() {
      @Override
      public boolean read(int state, double[] probabilities) {
        return Policies.this.read(state, lane, probabilities);
      }

      @Override
      public double relativeError() {
        return Policies.this.relativeError();
      }
    };
  }
}
