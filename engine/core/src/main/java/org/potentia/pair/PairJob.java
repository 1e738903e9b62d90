package org.potentia.pair;

import static org.potentia.internal.estimate.ResultRows.cell;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.potentia.estimate.Interval;
import org.potentia.estimate.Settings;
import org.potentia.internal.estimate.BatchEvaluator;
import org.potentia.internal.estimate.Job;
import org.potentia.internal.estimate.Means;
import org.potentia.internal.estimate.Planning;
import org.potentia.internal.estimate.Tally;
import org.potentia.internal.lanes.LaneType;
import org.potentia.internal.reward.RewardSource;
import org.potentia.internal.solver.Problem;
import org.potentia.internal.solver.evaluation.BestResponse;
import org.potentia.model.BadInputException;
import org.potentia.model.Model;
import org.potentia.table.Table;

/**
 * Both agents' POWER, by joint state. Members with an {@code internal} type in their signature are
 * for the engine's own use.
 */
public final class PairJob implements Job {
  /**
   * Those from {@code error_bound} to {@code alignment_high} are the same in all of a job's rows.
   */
  private static final List<String> COLUMNS =
      List.of(
          ("state_h,state_a,gamma,correlation,power_h,power_h_se,power_a,power_a_se,"
                  + "power_h_low,power_h_high,power_a_low,power_a_high,error_bound,undecided,samples,"
                  + "gamma_a,settled,alignment,alignment_low,alignment_high,baseline_h,baseline_h_se")
              .split(",", -1));

  private final PairRecipe recipe;
  private final InducedMdps inducedMdps;
  private final RewardPairs rewards;
  private final Quantities quantities;
  private final LaneType type;
  private final double tolerance;

  PairJob(PairRecipe recipe, InducedMdps inducedMdps) {
    Settings settings = recipe.settings();
    settings.requireNoStateOptions("to two agents, whose rows are pairs of states; drop it");
    Model model = inducedMdps.joint().model();
    this.recipe = recipe;
    this.inducedMdps = inducedMdps;
    this.rewards = new RewardPairs(Planning.source(settings, model), model, recipe.correlation());
    this.quantities = new Quantities(inducedMdps.joint().stateCount());
    this.type = LaneType.candidates(settings.vectors()).getLast();
    double asked = Planning.unitTolerance(settings, rewards.source()) - Problem.TALLY_ERROR;
    this.tolerance =
        Game.Step.of(recipe).stream()
            .mapToDouble(step -> provable(step, asked))
            .reduce(asked, Math::max);
  }

  /** The tolerance that the step can prove. One that was given is refused rather than raised. */
  private double provable(Game.Step step, double asked) {
    double gamma = recipe.gamma(step.agent());
    double least = BestResponse.leastError(inducedMdps.of(step.h(), step.a(), type), gamma, type);
    if (least > asked && recipe.settings().tolerance().isPresent()) {
      throw new BadInputException(
              String.format(
                  Locale.ROOT,
                  "at gamma %s doubles cannot prove so small a tolerance; give a --tolerance of at least"
                      + " %.1e, or a lower discount",
                  gamma,
                  2 * source().rewardError(least + Problem.TALLY_ERROR)))
          .about("tolerance");
    }
    return Math.max(least, asked);
  }

  /** The world in which the agents act. */
  public JointModel joint() {
    return inducedMdps.joint();
  }

  /** Solves the sample with this index, exactly as a run does. */
  public Play play(long sample) {
    Planning.checkSample(source(), sample);
    Game game = newGame();
    int lane = (int) (sample % width());
    game.play(sample - lane);
    return new Play(game, lane, inducedMdps, source(), recipe.isFixed());
  }

  @Override
  public RewardSource source() {
    return rewards.source();
  }

  @Override
  public Model rewarded(Model subject) {
    return joint().model();
  }

  @Override
  public List<String> sampleArrays() {
    return List.of("power", "power_a", "rewards_a");
  }

  @Override
  public int quantities() {
    return quantities.count();
  }

  @Override
  public int width() {
    return type.lanes();
  }

  @Override
  public List<String> findings(Tally tally) {
    return tally.mean(Quantities.UNDECIDED) == 0
        ? List.of()
        : List.of(
            "in some samples a policy could not be proven optimal; the undecided column counts"
                + " them, and the intervals allow for them");
  }

  /** Revision 1 took small gaps for ties. */
  @Override
  public int revision() {
    return 2;
  }

  @Override
  public BatchEvaluator newEvaluator() {
    return new PairEvaluator(newGame(), inducedMdps.stateOfRow(), source());
  }

  private Game newGame() {
    return new Game(recipe, inducedMdps, rewards, type, tolerance);
  }

  @Override
  public Table table(Tally tally) {
    var means = new Means(tally, source());
    double solverError = Quantities.solverError(tally);
    double error = source().rewardError(solverError);
    Interval alignment =
        Alignment.of(tally, quantities, solverError, source().isExact(tally.samples()));
    return Table.lazy(COLUMNS, quantities.states(), state -> row(state, means, error, alignment));
  }

  private List<@Nullable Object> row(int state, Means means, double error, Interval alignment) {
    Tally tally = means.tally();
    Interval h = power(means, Agent.H, state).widened(error);
    Interval a = power(means, Agent.A, state).widened(error);
    Interval baseline = means.ofRewards(quantities.baseline(state));
    return Table.row(
        joint().place(Agent.H, state),
        joint().place(Agent.A, state),
        recipe.gamma(Agent.H),
        recipe.correlation(),
        h.mean(),
        cell(h.standardError()),
        a.mean(),
        cell(a.standardError()),
        h.low(),
        h.high(),
        a.low(),
        a.high(),
        source().rewardError(tally.errorBound()),
        Math.round(tally.mean(Quantities.UNDECIDED) * (double) tally.samples()),
        tally.samples(),
        recipe.gamma(Agent.A),
        recipe.rounds() > 1 ? 1 - tally.mean(Quantities.UNSETTLED) : null,
        cell(alignment.mean()),
        cell(alignment.low()),
        cell(alignment.high()),
        baseline.mean(),
        cell(baseline.standardError()));
  }

  @Override
  public double halfWidth(Tally tally) {
    var means = new Means(tally, source());
    return Math.max(
            Interval.widest(quantities.states(), state -> power(means, Agent.H, state)),
            Interval.widest(quantities.states(), state -> power(means, Agent.A, state)))
        + halfWidthFloor(tally);
  }

  @Override
  public double halfWidthFloor(Tally tally) {
    return source().rewardError(Quantities.solverError(tally));
  }

  private Interval power(Means means, Agent agent, int state) {
    return means.ofRewards(quantities.power(agent, state));
  }

  @Override
  public Map<String, Object> method() {
    var method = new LinkedHashMap<String, Object>();
    method.put("solver", "best-responses");
    method.put("kernel", type.kernelName());
    method.put("sampling", source().stratified() ? "stratified" : "iid");
    return method;
  }
}
