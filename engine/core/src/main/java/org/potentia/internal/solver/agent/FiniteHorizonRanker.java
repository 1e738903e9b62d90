package org.potentia.internal.solver.agent;

import static org.potentia.model.BadInputException.require;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.exact.ExactRewards;
import org.potentia.internal.exact.ExactVector;
import org.potentia.internal.exact.RationalVector;
import org.potentia.internal.lanes.LaneArray;
import org.potentia.internal.solver.Batch;
import org.potentia.internal.solver.Lookahead;
import org.potentia.internal.solver.Ranker;
import org.potentia.internal.solver.Structure;
import org.potentia.internal.solver.ranking.ExactRanking;
import org.potentia.model.Mdp;
import org.potentia.model.MdpBuilder;

/**
 * Finds the actions that begin a best plan for the next H rewards, by backward induction in all
 * lanes. Those are the first optimal actions of the model unrolled over H steps, so a sample that
 * doubles leave contested goes to an {@link ExactRanking} of that. The batch need not be solved.
 */
final class FiniteHorizonRanker implements Ranker {
  /** The most transitions of the unrolled model. */
  private static final long MOST_TRANSITIONS = 20_000_000;

  private final Batch batch;
  private final Mdp mdp;
  private final Structure structure;
  private final double gamma;
  private final ExactRewards rewards;
  private final int horizon;
  private final Lookahead lookahead;

  /** The mean of the discounted rewards from a state on, for the steps that are left. */
  private final LaneArray values;

  private final double doubt;
  private @Nullable Unrolled unrolled;

  /** The exact ranking, with its calls by the unrolled model's choices. */
  private record Unrolled(ExactRanking ranking, LongArrayList possible) {}

  FiniteHorizonRanker(Batch batch, ExactRewards rewards, int horizon) {
    this.batch = batch;
    this.structure = batch.problem().structure();
    this.mdp = structure.mdp();
    this.gamma = batch.problem().gamma();
    this.rewards = rewards;
    this.horizon = horizon;
    values = batch.rewards().blank();
    lookahead = new Lookahead(structure, values);
    // A discount is within 2^-49 of its fraction, as a probability is.
    double step = lookahead.rounding() + 0x1p-47;
    doubt = horizon * step + ExactRewards.RELATIVE_ERROR + rewards.error();
  }

  static void check(Mdp mdp, int horizon) {
    long most = Math.max(1, MOST_TRANSITIONS / mdp.transitionCount());
    require(
        horizon <= most,
        "--agent lookahead(%d) is past this model's limit of %d steps; give fewer, or use optimal"
            .formatted(horizon, most),
        "agent");
  }

  @Override
  public void rank(long firstSample, int lanes, long[] sure, long[] possible) {
    induct(_ -> {});
    long contested = lookahead.rank(values, doubt, lanes, sure, possible);
    if (contested != 0) {
      rankExactly(firstSample, lanes, contested, sure, possible);
    }
  }

  /** Tells of each later step of the plan, last first, while the values are those that rank it. */
  private void induct(IntConsumer atStep) {
    values.copyFrom(batch.rewards());
    double weight = 1;
    for (int step = horizon - 1; step > 0; step--) {
      atStep.accept(step);
      double later = gamma * weight;
      weight = 1 + later;
      lookahead.backUp(values, later / weight, batch.rewards(), 1 / weight);
    }
  }

  private void rankExactly(
      long firstSample, int lanes, long contested, long[] sure, long[] possible) {
    if (unrolled == null) {
      Structure model =
          structure.once(List.of(Unrolled.class, horizon), Structure.class, this::unroll);
      long[] all = new long[model.mdp().choiceCount()];
      Arrays.fill(all, -1);
      unrolled = new Unrolled(new ExactRanking(model, gamma), LongArrayList.wrap(all));
    }
    ExactRanking ranking = unrolled.ranking;
    long[] candidates = unrolled.possible.elements();
    int choices = mdp.choiceCount();
    long[] laterSure = new long[choices];
    long[] laterPossible = new long[choices];
    induct(
        step -> {
          lookahead.rank(values, doubt, lanes, laterSure, laterPossible);
          System.arraycopy(laterPossible, 0, candidates, step * choices, choices);
        });
    System.arraycopy(possible, 0, candidates, 0, choices);
    long[] decided = Arrays.copyOf(sure, candidates.length);
    int states = mdp.stateCount();
    for (; contested != 0; contested &= contested - 1) {
      int lane = Long.numberOfTrailingZeros(contested);
      // Every plan ends alike, so the last state's reward makes no difference.
      ExactVector sample = rewards.sample(firstSample + lane).gathered(state -> state % states);
      if (ranking.solve(sample, candidates, lane, null, ExactRanking.ALL_TERMS)) {
        ranking.calls().write(lane, decided, candidates);
      }
    }
    System.arraycopy(decided, 0, sure, 0, choices);
    System.arraycopy(candidates, 0, possible, 0, choices);
  }

  /** A copy of the states for each step from 0 to H, and then one absorbing state. */
  private Structure unroll() {
    int states = mdp.stateCount();
    int choices = mdp.choiceCount();
    int end = (horizon + 1) * states;
    MdpBuilder builder = Mdp.builder().numberedStates(end + 1);
    for (int copy = 0; copy < horizon * states; copy++) {
      int state = copy % states;
      for (int choice = mdp.firstChoice(state); choice < mdp.endChoice(state); choice++) {
        int own = builder.newChoice(copy, Integer.toString(choice - mdp.firstChoice(state)));
        for (int t = mdp.firstTransition(choice); t < mdp.endTransition(choice); t++) {
          builder.add(own, copy - state + states + mdp.target(t), mdp.probability(t));
        }
      }
    }
    for (int copy = horizon * states; copy <= end; copy++) {
      builder.add(builder.newChoice(copy, "0"), end, 1);
    }
    Structure original = structure;
    int planned = horizon * choices;
    return new Structure(
        builder.build(),
        choice -> {
          if (choice >= planned) {
            return RationalVector.unit(end);
          }
          RationalVector next = original.exactTransitions(choice % choices);
          var shifted = RationalVector.builder();
          for (int k = 0; k < next.size(); k++) {
            shifted.add((choice / choices + 1) * states + next.index(k), next.value(k));
          }
          return shifted.build();
        });
  }
}
