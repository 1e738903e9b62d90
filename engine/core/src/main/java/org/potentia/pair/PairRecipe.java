package org.potentia.pair;

import static org.potentia.model.BadInputException.require;

import java.util.List;
import java.util.Locale;
import org.potentia.estimate.Recipe;
import org.potentia.estimate.Settings;
import org.potentia.estimate.Subject;
import org.potentia.model.BadInputException;
import org.potentia.model.Model;
import org.potentia.solver.catalogue.Solvers;

/**
 * POWER for two agents. The subject is any model that {@link JointModel#of} takes.
 *
 * @param settings their discount is H's
 * @param gammaA A's discount
 * @param correlation the probability that A's reward in a state is H's; if negative, its mirror
 *     image
 * @param policy what H expects of A at first
 * @param rounds how often H and then A find a best response; {@link #FIXED} if A keeps its policy
 * @param noOverlap whether the agents are kept from being in one place
 */
public record PairRecipe(
    Settings settings,
    double gammaA,
    double correlation,
    SeedPolicy policy,
    int rounds,
    boolean noOverlap)
    implements Recipe {
  /** As a number of rounds: only H optimises. */
  public static final int FIXED = 0;

  private static final int MAX_ROUNDS = 10_000;

  /** Throws {@link BadInputException} for a setting that two agents cannot use. */
  public PairRecipe {
    require(
        settings.gamma() < 1,
        "--gamma 1 does not apply to two agents, since in the limit nearly all actions tie; give"
            + " one below it, such as 0.999",
        "gamma");
    require(gammaA >= 0 && gammaA < 1, "--gamma-a " + gammaA + ": give a discount in [0, 1)");
    require(Math.abs(correlation) <= 1, "--correlation " + correlation + ": give one in [-1, 1]");
    require(
        rounds >= FIXED && rounds <= MAX_ROUNDS,
        "--rounds " + rounds + ": give from 1 to " + MAX_ROUNDS);
    require(
        settings.table() == Settings.Rows.STATES,
        settings.table() == Settings.Rows.IMPACT
            ? "--table impact needs one agent's optimal values, and here each depends on the other's policy; drop it, or use estimate"
            : "--table %s does not apply to two agents; drop it"
                .formatted(settings.table().name().toLowerCase(Locale.ROOT)),
        "table");
    require(
        settings.solver().name().equals(Solvers.AUTO.name()),
        "two agents have a solver of their own; drop --solver",
        "solver");
    gammaA = Math.abs(gammaA);
  }

  /** One round from the uniform seed policy, with one discount for both and overlaps allowed. */
  public PairRecipe(Settings settings, double correlation) {
    this(settings, settings.gamma(), correlation, SeedPolicy.UNIFORM, 1, false);
  }

  public PairRecipe withGammaA(double value) {
    return new PairRecipe(settings, value, correlation, policy, rounds, noOverlap);
  }

  public PairRecipe withCorrelation(double value) {
    return new PairRecipe(settings, gammaA, value, policy, rounds, noOverlap);
  }

  public PairRecipe withPolicy(SeedPolicy value) {
    return new PairRecipe(settings, gammaA, correlation, value, rounds, noOverlap);
  }

  public PairRecipe withRounds(int value) {
    return new PairRecipe(settings, gammaA, correlation, policy, value, noOverlap);
  }

  public PairRecipe withNoOverlap(boolean value) {
    return new PairRecipe(settings, gammaA, correlation, policy, rounds, value);
  }

  public double gamma(Agent agent) {
    return agent == Agent.H ? settings.gamma() : gammaA;
  }

  public boolean isFixed() {
    return rounds == FIXED;
  }

  @Override
  public PairJob prepare(Subject subject) {
    JointModel joint =
        subject
            .structure()
            .once(
                List.of(JointModel.class, noOverlap),
                JointModel.class,
                () -> JointModel.of(subject.model(), noOverlap));
    InducedMdps inducedMdps =
        subject
            .structure()
            .once(
                List.of(joint, policy.hash()),
                InducedMdps.class,
                () -> new InducedMdps(joint, policy));
    try {
      return new PairJob(this, inducedMdps);
    } catch (BadInputException e) {
      require(
          rewardsFit(joint.model()) || !rewardsFit(subject.model()),
          "--rewards is for one agent's states, but two agents are rewarded on pairs such as '%s', which have no variables or labels; write it for those"
              .formatted(joint.model().mdp().stateName(0)),
          "rewards");
      throw e;
    }
  }

  private boolean rewardsFit(Model model) {
    try {
      settings.rewards().on(model);
      return true;
    } catch (BadInputException _) {
      return false;
    }
  }
}
