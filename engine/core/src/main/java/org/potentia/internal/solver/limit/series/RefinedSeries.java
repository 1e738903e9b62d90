package org.potentia.internal.solver.limit.series;

import static org.potentia.internal.solver.limit.series.LaurentSeries.BIAS;
import static org.potentia.internal.solver.limit.series.LaurentSeries.GAIN;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.exact.BigFloat;
import org.potentia.internal.exact.ExactSum;
import org.potentia.internal.exact.ExactVector;
import org.potentia.internal.exact.Precision;
import org.potentia.internal.solver.Structure;
import org.potentia.internal.solver.ranking.IntegerProbabilities;
import org.potentia.model.Mdp;

/**
 * A policy's Laurent series to as many digits as its calls need, by iterative refinement on its
 * factors in doubles. All its recurrent classes must be absorbing states.
 *
 * <p>Each term then solves x = b + Px, and is kept as a list of corrections. A choice's
 * <em>advantage</em>, b + Px - x, is summed without rounding. That of the policy's choice is the
 * residual, whose absolute value, summed along the policy's runs, bounds the error of x.
 */
final class RefinedSeries {
  private static final Precision REWARDS = new Precision(768);

  /** The error of a reward, as a share of it. */
  private static final double REWARD_ERROR = 0x1p-750;

  /** What underflow may have taken from an exact sum, or from a row of the factors. */
  private static final double UNDERFLOW = 0x1p-1000;

  /** Corrections under this cannot overflow in a product with a weight. */
  private static final double LARGEST = 0x1p900;

  /** A correction must bring the error down to this share. */
  private static final double PROGRESS = 0x1p-8;

  private final Mdp mdp;
  private final Structure structure;
  private final RecurrentClasses classes;
  private final List<Term> terms = new ArrayList<>();
  private final ExactSum sum = new ExactSum();

  /** By state, doubles that add up to the reward; null until asked for. */
  private final double[] @Nullable [] rewardParts;

  private IntFunction<BigFloat> rewards = _ -> BigFloat.ZERO;
  private double largestReward;

  /** The best absorbing state. Rewards count from its own, which makes a sole class's gain 0. */
  private int centre;

  private int known;

  RefinedSeries(Structure structure, RecurrentClasses classes) {
    this.structure = structure;
    this.mdp = structure.mdp();
    this.classes = classes;
    rewardParts = new double[mdp.stateCount()][];
  }

  /** Turns to another sample. */
  void take(ExactVector exact) {
    rewards = exact.in(REWARDS);
    largestReward = 1;
    Arrays.fill(rewardParts, null);
  }

  /** Turns to the policy that the classes follow. */
  void expand(int bestPin) {
    centre = bestPin;
    known = 0;
  }

  /** Whether the policy and the model allow refinement. */
  boolean applies() {
    return classes.areAbsorbing()
        && !classes.chain().iterates()
        && IntegerProbabilities.of(structure).exist();
  }

  Term term(int order) {
    for (; known <= order; known++) {
      if (known == terms.size()) {
        terms.add(new Term(known));
      }
      terms.get(known).restart();
    }
    return terms.get(order);
  }

  private void addReward(int state, double weight, ExactSum total) {
    for (double part : rewardParts(state)) {
      total.addProduct(weight, part);
    }
    for (double part : rewardParts(centre)) {
      total.addProduct(-weight, part);
    }
  }

  private double[] rewardParts(int state) {
    double[] parts = rewardParts[state];
    if (parts == null) {
      BigFloat rest = rewards.apply(state);
      largestReward = Math.max(largestReward, Math.abs(rest.doubleValue()));
      var list = new DoubleArrayList(4);
      while (largestReward < LARGEST && Math.abs(rest.doubleValue()) > REWARD_ERROR / 4) {
        list.add(rest.doubleValue());
        rest = rest.minus(BigFloat.of(list.topDouble()));
      }
      parts = list.toDoubleArray();
      rewardParts[state] = parts;
    }
    return parts;
  }

  /** One term, whose noise is a proven bound. */
  final class Term implements Leads {
    private final int order;
    private final IntegerProbabilities weights = IntegerProbabilities.of(structure);
    private final List<double[]> corrections = new ArrayList<>();

    /** By choice, its advantage times the denominator. */
    private final @Nullable ExactSum[] advantages = new ExactSum[mdp.choiceCount()];

    /** By choice, how many corrections its advantage holds, or -1; and how many earlier ones. */
    private final int[] applied = new int[mdp.choiceCount()];

    private final int[] appliedEarlier = new int[mdp.choiceCount()];
    private final double[] residuals = new double[mdp.stateCount()];

    /** By state, a bound on the error of x; and of x less its value at any metastable state. */
    private final double[] errors = residuals.clone();

    private double[] shiftedErrors = errors;
    private double largestError;
    private double noise;
    private int steps;

    /** How many corrections of the earlier term the residuals hold. */
    private int earlierCorrections;

    private Term(int order) {
      this.order = order;
    }

    private void restart() {
      corrections.clear();
      Arrays.fill(applied, -1);
      largestError = Double.POSITIVE_INFINITY;
      steps = 0;
    }

    /** Whether there are leads to be had without another {@link #refine}. */
    boolean isBounded() {
      return largestError < Double.POSITIVE_INFINITY;
    }

    /** Adds about forty bits, or returns false if it cannot. */
    boolean refine() {
      // The first correction is no better than plain doubles.
      boolean corrected = (steps > 0 || correct()) && correct();
      double before = largestError;
      bound();
      return corrected && largestError < PROGRESS * before;
    }

    private boolean correct() {
      steps++;
      Term earlier = terms.get(Math.max(GAIN, order - 1));
      while (earlier.steps < steps) {
        earlier.refine();
      }
      if (steps == 1 || (order > GAIN && earlier.corrections.size() != earlierCorrections)) {
        earlierCorrections = earlier.corrections.size();
        findResiduals();
      }
      if (largest(residuals) == 0) {
        return true;
      }
      Metastability relative = classes.metastability();
      double[] correction = new double[residuals.length];
      boolean finite = true;
      if (relative == null) {
        classes.chain().solve(residuals, correction);
      } else {
        double[] constant = correction.clone();
        Arrays.fill(constant, relative.solve(residuals, -1, correction));
        finite = append(constant);
      }
      finite &= append(correction);
      findResiduals();
      return finite;
    }

    private boolean append(double[] correction) {
      return largest(correction) < LARGEST && corrections.add(correction);
    }

    private void findResiduals() {
      for (int state = 0; state < residuals.length; state++) {
        residuals[state] =
            classes.isPin(state) ? shortfall(state) : advantage(state, classes.choice(state));
      }
    }

    /** What x lacks at an absorbing state, where the gain is the reward and later terms are 0. */
    private double shortfall(int pin) {
      sum.clear();
      if (order == GAIN) {
        addReward(pin, 1, sum);
      }
      for (double[] correction : corrections) {
        sum.add(-correction[pin]);
      }
      return sum.doubleValue();
    }

    /** Twice the residuals covers the rounding of sums in which nothing is subtracted. */
    private void bound() {
      double[] sizes = new double[residuals.length];
      for (int state = 0; state < sizes.length; state++) {
        sizes[state] = 2 * (Math.abs(residuals[state]) + inheritedError(state));
      }
      double lost = UNDERFLOW * classes.longestWay() * largest(sizes);
      for (int state = 0; state < sizes.length; state++) {
        sizes[state] += lost;
      }
      classes.chain().solve(sizes, errors);
      largestError = largest(errors);
      Metastability relative = classes.metastability();
      shiftedErrors = relative == null ? errors : new double[sizes.length];
      if (relative != null) {
        relative.solve(sizes, 1, shiftedErrors);
      }
    }

    /** The error of b. */
    private double inheritedError(int state) {
      double reward = largestReward < LARGEST ? REWARD_ERROR * largestReward : Double.NaN;
      if (order == GAIN) {
        return classes.isPin(state) && state != centre ? reward : UNDERFLOW;
      }
      return (order == BIAS ? reward : 0) + terms.get(order - 1).errors[state];
    }

    private double advantage(int state, int choice) {
      ExactSum total = advantages[choice];
      if (total == null) {
        total = new ExactSum();
        advantages[choice] = total;
      }
      double denominator = weights.denominator;
      if (applied[choice] < 0) {
        applied[choice] = 0;
        appliedEarlier[choice] = 0;
        total.clear();
        if (order == BIAS) {
          addReward(state, denominator, total);
        }
      }
      List<double[]> earlier = order == GAIN ? List.of() : terms.get(order - 1).corrections;
      for (; appliedEarlier[choice] < earlier.size(); appliedEarlier[choice]++) {
        total.addProduct(-denominator, earlier.get(appliedEarlier[choice])[state]);
      }
      for (; applied[choice] < corrections.size(); applied[choice]++) {
        double[] x = corrections.get(applied[choice]);
        for (int t = mdp.firstTransition(choice); t < mdp.endTransition(choice); t++) {
          total.addDifference(weights.numerators[t], x[mdp.target(t)], x[state]);
        }
      }
      return total.doubleValue() / denominator;
    }

    @Override
    public double lead(int state, int rival) {
      double[] error = shiftedErrors[state] < errors[state] ? shiftedErrors : errors;
      noise = mdp.expectation(rival, error) + error[state] + inheritedError(state);
      return advantage(state, rival);
    }

    @Override
    public double noise() {
      return noise;
    }
  }

  /** The greatest absolute value; NaN if there is one. */
  private static double largest(double[] x) {
    double largest = 0;
    for (double entry : x) {
      largest = Math.max(largest, Math.abs(entry));
    }
    return largest;
  }
}
