package org.potentia.internal.estimate;

import java.util.BitSet;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.potentia.estimate.Interval;
import org.potentia.estimate.Settings;
import org.potentia.internal.model.Spelling;
import org.potentia.internal.reward.RewardSource;
import org.potentia.internal.solver.Losses;
import org.potentia.internal.solver.Plan;
import org.potentia.model.BadInputException;
import org.potentia.model.Mdp;
import org.potentia.table.Table;

/**
 * How far each action changes attainable utility against a no-op (Turner, Hadfield-Menell and
 * Tadepalli, 2020). With d = q(s, a) - q(s, noop), a row's quantities are its impact |d|, its loss
 * max(0, -d) and its baseline q(s, noop). One last quantity is the sample's bound on their errors.
 */
public final class ImpactJob extends PlannedJob {
  private static final List<String> COLUMNS =
      ResultRows.estimatesColumns(
          List.of("state", "action"), List.of("impact", "loss", "baseline"));

  private static final int IMPACT = 0;
  private static final int LOSS = 1;
  private static final int BASELINE = 2;
  private static final int KINDS = 3;

  private final RowGroups rows;
  private final IntFunction<String> names;

  /** By state, the choice that is its no-op. */
  private final int[] noops;

  /** The choices with their no-op's transitions, whose impact is exactly 0. */
  private final BitSet idle = new BitSet();

  /**
   * Plans the work.
   *
   * @param rows whose members are choices of the plan's MDP
   * @param names each row's {@code state} cell, unless that is its state's name
   */
  public ImpactJob(
      Settings settings,
      Plan plan,
      RewardSource source,
      RowGroups rows,
      @Nullable List<String> names) {
    super(source, plan);
    this.rows = rows;
    this.names = names == null ? rows::state : names::get;
    Mdp mdp = mdp();
    noops = new int[mdp.stateCount()];
    int[] originals = plan().problem().structure().twins().originals();
    int[] lacking = new int[mdp.choiceCount()];
    for (int state = 0; state < noops.length; state++) {
      int noop = noop(state, settings.noop());
      // Any choice serves where no row needs one.
      noops[state] = Math.max(noop, mdp.firstChoice(state));
      for (int choice = mdp.firstChoice(state); choice < mdp.endChoice(state); choice++) {
        idle.set(choice, originals[choice] == originals[noops[state]]);
        lacking[choice] = noop < 0 ? state : -1;
      }
    }
    for (int row = 0; row < rows.size(); row++) {
      rows.members(row)
          .filter(choice -> lacking[choice] >= 0)
          .findFirst()
          .ifPresent(choice -> refuse(lacking[choice], settings.noop()));
    }
  }

  /** In an absorbing state every action does nothing. Gives -1 for a state with no no-op. */
  private int noop(int state, String action) {
    Mdp mdp = mdp();
    for (int choice = mdp.firstChoice(state); choice < mdp.endChoice(state); choice++) {
      if (mdp.actionName(choice).equals(action)) {
        return choice;
      }
    }
    return rows.model().mdp().stateCount() <= state || rows.model().mdp().isAbsorbing(state)
        ? mdp.firstChoice(state)
        : -1;
  }

  private void refuse(int state, String action) {
    List<String> offered =
        IntStream.range(mdp().firstChoice(state), mdp().endChoice(state))
            .mapToObj(mdp()::actionName)
            .toList();
    throw new BadInputException(
            ("impact is measured against the no-op '%s', but '%s' offers only %s%s; name another"
                    + " with --noop, or leave such states out with --where")
                .formatted(
                    action,
                    mdp().stateName(state),
                    String.join(", ", offered),
                    Spelling.hint(action, offered)))
        .about("noop", "table");
  }

  @Override
  public int quantities() {
    return KINDS * rows.size() + 1;
  }

  @Override
  public BatchEvaluator newEvaluator() {
    return new ImpactEvaluator();
  }

  /**
   * The mean of the samples' bounds, since at γ = 1 a rare sample can miss the tolerance by far.
   */
  @Override
  public double halfWidthFloor(Tally tally) {
    return ExcessEvaluator.error(source(), tally);
  }

  @Override
  public Table table(Tally tally) {
    var means = new Means(tally, source());
    double error = halfWidthFloor(tally);
    return rows.table(COLUMNS, row -> row(means, row, error));
  }

  private List<@Nullable Object> row(Means means, int row, double error) {
    return ResultRows.estimates(
        List.of(names.apply(row), rows.action(row)),
        gamma(),
        List.of(
            interval(means, IMPACT, row, error),
            interval(means, LOSS, row, error),
            interval(means, BASELINE, row, error)),
        error,
        means.tally().samples());
  }

  private Interval interval(Means means, int kind, int row, double error) {
    int quantity = kind * rows.size() + row;
    if (kind == BASELINE) {
      return means.ofRewards(quantity).widened(error / 2 + source().conversionError() / 2);
    }
    return rows.all(row, idle::get)
        ? new Interval(0, 0, 0, 0)
        : means.ofGap(quantity).widened(error).within(0, Double.POSITIVE_INFINITY);
  }

  @Override
  public double halfWidth(Tally tally) {
    var means = new Means(tally, source());
    double error = halfWidthFloor(tally);
    return Interval.widest(
        KINDS * rows.size(),
        index -> interval(means, index / rows.size(), index % rows.size(), error));
  }

  /** Only the loss needs each sample: |d| is twice that plus d, which is linear in the values. */
  private final class ImpactEvaluator implements BatchEvaluator {
    private final ExcessEvaluator solver = new ExcessEvaluator(source(), plan(), null);
    private final Losses losses = new Losses(solver.batch(), noops);
    private final double[] stateSums = new double[2 * noops.length];
    private final double[] valueSums = new double[noops.length];
    private final double[] byChoice = new double[KINDS * mdp().choiceCount()];

    @Override
    public double measure(long firstSample, int lanes) {
      double bound = solver.measure(firstSample, lanes);
      losses.findBaselines();
      // The impact has the rounding of two losses, each from two q's, and of d.
      return 2 * bound + 5 * Losses.rounding(plan());
    }

    @Override
    public void add(int fromLane, int toLane) {
      solver.add(fromLane, toLane);
      losses.add(fromLane, toLane);
    }

    @Override
    public void drainTo(double[] sums) {
      Mdp mdp = mdp();
      int choices = mdp.choiceCount();
      solver.drainTo(stateSums);
      System.arraycopy(stateSums, noops.length, valueSums, 0, noops.length);
      losses.drainTo(byChoice, LOSS * choices);
      for (int state = 0; state < noops.length; state++) {
        double baseline = mdp.expectation(noops[state], valueSums);
        for (int choice = mdp.firstChoice(state); choice < mdp.endChoice(state); choice++) {
          double loss = byChoice[LOSS * choices + choice];
          double gain = Math.max(0, loss + mdp.expectation(choice, valueSums) - baseline);
          byChoice[IMPACT * choices + choice] = loss + gain;
          byChoice[BASELINE * choices + choice] = baseline;
        }
      }
      rows.means(byChoice, choices, sums);
      sums[sums.length - 1] = 2 * solver.drainExcess();
    }
  }
}
