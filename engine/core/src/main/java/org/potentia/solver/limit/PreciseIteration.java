package org.potentia.solver.limit;

import static java.math.BigDecimal.ONE;
import static java.math.BigDecimal.ZERO;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.potentia.model.Groups;
import org.potentia.model.Mdp;
import org.potentia.solver.Structure;
import org.potentia.solver.graph.Dissection;

/**
 * Policy iteration in as many digits as it takes, for a sample whose long run turns on events too
 * rare for doubles. It solves, at every node,
 *
 * <pre>max over options of [reward + bonus - discount × x + Σ p (x(target) - x)] = 0,</pre>
 *
 * for a discount rate or a bonus that vanishes. {@code docs/limits.md} derives the bounds.
 */
final class PreciseIteration {
  /** A gap in the gain that is not worth this much work. */
  static final double NEGLIGIBLE = 1e-9;

  /** The vanishing number starts at 10^-this, and is squared until the bounds meet. */
  private static final int FIRST_PLACES = 32;

  private static final int MOST_PLACES = 1024;

  /** The digits that are carried beyond those places. */
  private static final int GUARD = 24;

  /** The operations, times their digits, that one sample may take: a few seconds' worth. */
  private static final long BUDGET = 200_000_000;

  record Move(int target, BigDecimal weight) {}

  /** Moves to other nodes; or, with none, an end that pays the reward. */
  record Option(double reward, List<Move> moves) {
    static Option stop(double pay) {
      return new Option(pay, List.of());
    }

    static Option of(double reward, Mdp mdp, int choice, int[] nodeOfState) {
      return new Option(
          reward,
          IntStream.range(mdp.firstTransition(choice), mdp.endTransition(choice))
              .mapToObj(
                  t -> new Move(nodeOfState[mdp.target(t)], BigDecimal.valueOf(mdp.probability(t))))
              .toList());
    }

    boolean stops() {
      return moves.isEmpty();
    }
  }

  /** A node's value, as a constant plus shares of later nodes' values. */
  private record Row(BigDecimal constant, BigDecimal exit, Map<Integer, BigDecimal> onward) {}

  private final List<List<Option>> options;
  private final int[] policy;
  private final BigDecimal[] values;
  private final double slack;
  private MathContext digits = MathContext.DECIMAL64;
  private BigDecimal discount = ZERO;
  private BigDecimal bonus = ZERO;
  private long work;

  /**
   * Takes nodes in their {@linkplain #order order of elimination}.
   *
   * @param policy a guess at each node's best option
   */
  PreciseIteration(Structure structure, List<List<Option>> options, int[] policy) {
    this.options = options;
    this.policy = policy;
    this.values = new BigDecimal[policy.length];
    // The weights are rounded, and not normalised. A gain is a ratio of sums of products of one
    // weight from each node, so their relative errors add up once above and once below the line.
    this.slack = 2.0 * (policy.length + 1) * (structure.longestChoice() + 2) * 0x1p-53;
  }

  /** Some states, in an order that keeps the fill-in of elimination low. */
  static int[] order(Structure structure, IntStream states) {
    int[] place =
        structure.once(Dissection.class, Dissection.class, () -> new Dissection(structure.mdp()))
            .place;
    return Groups.sorted(states.toArray(), state -> place[state]);
  }

  /** Narrows a lane's bracket on the gain, where the nodes are one end component. */
  void narrowGain(Brackets brackets, int lane, double tolerance) {
    for (int places = FIRST_PLACES; places <= MOST_PLACES; places *= 2) {
      digits = new MathContext(places + GUARD);
      discount = ONE.movePointLeft(places);
      do {
        if (!evaluate()) {
          return;
        }
      } while (improve(BigDecimal.valueOf(tolerance / 8)));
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
      brackets.narrow(lane, least - slack, most + slack);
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
        places <= MOST_PLACES && gap > tolerance + 2 * slack;
        places *= 2) {
      digits = new MathContext(places + GUARD);
      bonus = ONE.movePointLeft(places);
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
      if (!evaluate() || Arrays.stream(values).anyMatch(x -> x.compareTo(BigDecimal.TWO) > 0)) {
        return false;
      }
    } while (improve(bonus.divide(BigDecimal.TWO)));
    return true;
  }

  /** Takes the best option wherever some residual is above the margin, and says whether any is. */
  private boolean improve(BigDecimal margin) {
    boolean open = false;
    for (int node = 0; node < policy.length; node++) {
      BigDecimal bar = margin.add(discount.multiply(values[node])).subtract(bonus);
      for (int i = 0; i < options.get(node).size(); i++) {
        BigDecimal drift = drift(node, options.get(node).get(i));
        if (drift.compareTo(bar) > 0) {
          bar = drift;
          policy[node] = i;
          open = true;
        }
      }
    }
    return open;
  }

  /** The reward plus the expected change of the values, without rounding. */
  private BigDecimal drift(int node, Option option) {
    BigDecimal sum = BigDecimal.valueOf(option.reward);
    for (Move move : option.moves) {
      sum = sum.add(move.weight.multiply(values[move.target].subtract(values[node])));
    }
    work += (1L + option.moves.size()) * digits.getPrecision();
    return option.stops() ? sum.subtract(values[node]) : sum;
  }

  /**
   * Finds the policy's values by elimination without subtraction, so each keeps its digits. Returns
   * false if the budget runs out.
   */
  private boolean evaluate() {
    List<Row> rows = new ArrayList<>();
    for (int node = 0; node < policy.length; node++) {
      if (work > BUDGET) {
        return false;
      }
      rows.add(eliminate(node, rows));
    }
    for (int node = policy.length - 1; node >= 0; node--) {
      BigDecimal value = rows.get(node).constant;
      for (var share : rows.get(node).onward.entrySet()) {
        value = value.add(times(share.getValue(), values[share.getKey()]), digits);
      }
      values[node] = value;
    }
    return true;
  }

  private Row eliminate(int node, List<Row> earlier) {
    Option option = options.get(node).get(policy[node]);
    BigDecimal constant = BigDecimal.valueOf(option.reward).add(bonus);
    BigDecimal exit = option.stops() ? ONE : discount;
    var moves = new TreeMap<Integer, BigDecimal>();
    option.moves.forEach(move -> moves.merge(move.target, move.weight, BigDecimal::add));
    while (!moves.isEmpty() && moves.firstKey() < node) {
      var move = moves.pollFirstEntry();
      Row row = earlier.get(move.getKey());
      constant = constant.add(times(move.getValue(), row.constant), digits);
      exit = exit.add(times(move.getValue(), row.exit), digits);
      row.onward.forEach(
          (target, share) ->
              moves.merge(target, times(move.getValue(), share), (a, b) -> a.add(b, digits)));
    }
    moves.remove(node);
    BigDecimal leaving = moves.values().stream().reduce(exit, (a, b) -> a.add(b, digits));
    BigDecimal tries = ONE.divide(leaving, digits);
    moves.replaceAll((_, weight) -> times(weight, tries));
    return new Row(times(constant, tries), times(exit, tries), moves);
  }

  private BigDecimal times(BigDecimal a, BigDecimal b) {
    work += digits.getPrecision();
    return a.multiply(b, digits);
  }
}
