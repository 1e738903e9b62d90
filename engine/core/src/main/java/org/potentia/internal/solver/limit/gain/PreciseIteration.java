package org.potentia.internal.solver.limit.gain;

import static org.potentia.internal.exact.BigFloat.ONE;
import static org.potentia.internal.exact.BigFloat.ZERO;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.potentia.internal.exact.BigFloat;
import org.potentia.internal.exact.GthElimination;
import org.potentia.internal.exact.Precision;
import org.potentia.internal.model.CountingSort;
import org.potentia.internal.solver.Structure;
import org.potentia.internal.solver.graph.NestedDissection;
import org.potentia.model.Mdp;

/**
 * Policy iteration in as many digits as it takes, for a sample whose long run turns on events too
 * rare for doubles. It solves, at every node,
 *
 * <pre>max over options of [reward + bonus - discount × x + Σ p (x(target) - x)] = 0,</pre>
 *
 * for a discount rate or a bonus that vanishes. {@code docs/methods/limits.md} derives the bounds.
 */
final class PreciseIteration {
  /** A gap in the gain that is not worth this much work. */
  static final double NEGLIGIBLE = 1e-9;

  /** The vanishing number starts at 2^-this, and is squared until the bounds meet. */
  private static final int FIRST_PLACES = 108;

  private static final int MAX_PLACES = 32 * FIRST_PLACES;

  /** The bits that are carried beyond those places. */
  private static final int GUARD = 84;

  /** The operations, times their bits, that one sample may take: a few seconds' worth. */
  private static final long BUDGET = 700_000_000;

  record Move(int target, BigFloat weight) {}

  /** Moves to other nodes; or, with none, an end that pays the reward. */
  record Option(double reward, List<Move> moves) {
    static Option stop(double pay) {
      return new Option(pay, List.of());
    }

    /** A state's choices. */
    static List<Option> all(double reward, Mdp mdp, int state, int[] nodeOfState) {
      return IntStream.range(mdp.firstChoice(state), mdp.endChoice(state))
          .mapToObj(choice -> of(reward, mdp, choice, nodeOfState))
          .toList();
    }

    private static Option of(double reward, Mdp mdp, int choice, int[] nodeOfState) {
      return new Option(
          reward,
          IntStream.range(mdp.firstTransition(choice), mdp.endTransition(choice))
              .mapToObj(t -> new Move(nodeOfState[mdp.target(t)], BigFloat.of(mdp.probability(t))))
              .toList());
    }

    boolean stops() {
      return moves.isEmpty();
    }
  }

  private final List<List<Option>> options;
  private final int[] policy;
  private final BigFloat[] values;
  private final double slack;
  private Precision precision = new Precision(GUARD);
  private BigFloat discount = ZERO;
  private BigFloat bonus = ZERO;
  private long work;

  /**
   * Takes nodes in their {@linkplain #order order of elimination}.
   *
   * @param policy a guess at each node's best option
   */
  PreciseIteration(Structure structure, List<List<Option>> options, int[] policy) {
    this.options = options;
    this.policy = policy;
    this.values = new BigFloat[policy.length];
    // The weights are rounded, and not normalised. A gain is a ratio of sums of products of one
    // weight from each node, so their relative errors add up once above and once below the line.
    this.slack = 2.0 * (policy.length + 1) * (structure.longestChoice() + 2) * 0x1p-53;
  }

  /** Some states, in an order that keeps the fill-in of elimination low. */
  static int[] order(Structure structure, IntStream states) {
    int[] place =
        structure.once(
                NestedDissection.class,
                NestedDissection.class,
                () -> new NestedDissection(structure.mdp()))
            .place;
    return CountingSort.sorted(states.toArray(), state -> place[state]);
  }

  /** Narrows a lane's bounds on the gain, where the nodes are one end component. */
  void narrowGain(GainBounds bounds, int lane, double tolerance) {
    for (int places = FIRST_PLACES; places <= MAX_PLACES; places *= 2) {
      precision = new Precision(places + GUARD);
      discount = ONE.scaled(-places);
      do {
        if (!evaluate()) {
          return;
        }
      } while (improve(BigFloat.of(tolerance / 8)));
      double least = Double.POSITIVE_INFINITY;
      double most = Double.NEGATIVE_INFINITY;
      for (int node = 0; node < policy.length; node++) {
        double drift = Double.NEGATIVE_INFINITY;
        for (Option option : options.get(node)) {
          drift = Math.max(drift, drift(node, option).doubleValue());
        }
        least = Math.min(least, drift);
        most = Math.max(most, drift);
      }
      bounds.narrow(lane, least - slack, most + slack);
      if (most - least <= tolerance / 2) {
        return;
      }
    }
  }

  /**
   * Narrows each node's bounds on the best expected pay. Every policy must stop, and pay 1 or less.
   */
  void narrowPay(double[] low, double[] high, double tolerance) {
    double gap = 1;
    for (int places = FIRST_PLACES;
        places <= MAX_PLACES && gap > tolerance + 2 * slack;
        places *= 2) {
      precision = new Precision(places + GUARD);
      bonus = ONE.scaled(-places);
      if (settles()) {
        Arrays.setAll(high, node -> Math.min(high[node], values[node].doubleValue() + slack));
      }
      bonus = ZERO;
      if (!evaluate()) {
        break;
      }
      gap = 0;
      for (int node = 0; node < policy.length; node++) {
        low[node] = Math.max(low[node], values[node].doubleValue() - slack);
        gap = Math.max(gap, high[node] - low[node]);
      }
    }
  }

  /**
   * Whether it finds values that no option raises by even half the bonus. Without the bonus, no
   * move then raises them at all, so they are an upper bound.
   */
  private boolean settles() {
    do {
      if (!evaluate() || Arrays.stream(values).anyMatch(x -> x.exceeds(ONE.scaled(1)))) {
        return false;
      }
    } while (improve(bonus.scaled(-1)));
    return true;
  }

  /** Takes the best option wherever some residual is above the margin, and says whether any is. */
  private boolean improve(BigFloat margin) {
    boolean open = false;
    for (int node = 0; node < policy.length; node++) {
      BigFloat bar = margin.plus(discount.times(values[node])).minus(bonus);
      for (int i = 0; i < options.get(node).size(); i++) {
        BigFloat drift = drift(node, options.get(node).get(i));
        if (drift.exceeds(bar)) {
          bar = drift;
          policy[node] = i;
          open = true;
        }
      }
    }
    return open;
  }

  /** The reward plus the expected change of the values, without rounding. */
  private BigFloat drift(int node, Option option) {
    BigFloat sum = BigFloat.of(option.reward);
    for (Move move : option.moves) {
      sum = sum.plus(move.weight.times(values[move.target].minus(values[node])));
    }
    work += (1L + option.moves.size()) * precision.bits();
    return option.stops() ? sum.minus(values[node]) : sum;
  }

  /** Finds the policy's values, each to its full precision, unless the budget runs out. */
  private boolean evaluate() {
    var elimination = new GthElimination<>(precision, policy.length);
    for (int node = 0; node < policy.length; node++) {
      if (work + elimination.work() * precision.bits() > BUDGET) {
        work = BUDGET + 1;
        return false;
      }
      Option option = options.get(node).get(policy[node]);
      option.moves.forEach(move -> elimination.add(move.target, move.weight));
      elimination.endRow(option.stops() ? ONE : discount);
      values[node] = BigFloat.of(option.reward).plus(bonus);
    }
    elimination.solve(values);
    work += elimination.work() * precision.bits();
    return true;
  }
}
