package org.potentia.internal.solver.ranking;

import static org.potentia.internal.solver.ranking.Candidates.LEVEL;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.Optional;
import org.apache.commons.numbers.fraction.BigFraction;
import org.potentia.internal.exact.Rationals;
import org.potentia.internal.solver.Structure;
import org.potentia.internal.solver.policy.Chain;
import org.potentia.model.Mdp;

/**
 * Finds one sample's optimal values a few dozen bits at a time, and drops each candidate as soon as
 * those show it behind. It needs {@link IntegerProbabilities} and a discount that is a short
 * fraction. Each choice's residual r + γPV - V is then exact in a long, however many bits V has,
 * since it shrinks as fast as it is scaled up (Wan, 2006).
 *
 * <p>Corrections are solved for in doubles. Close rivals differ little in where they lead, so one
 * policy's factors serve until the corrections stop gaining. No bound rests on them.
 */
final class IntegerRefinement {
  /** The most for a residual times the horizon. A correction takes none past six times this. */
  private static final double LARGEST = 0x1p60;

  /** Two corrections that gain fewer bits call for new factors, as does one that loses any. */
  private static final int LEAST_GAIN = 8;

  /** Choices that stay level for this many more bits may be tied. */
  private static final int QUIET_BITS = 40;

  /** A sample may take this many multiply-adds, a few seconds' worth, and this many factorings. */
  private static final double BUDGET = 4e9;

  private static final int MOST_FACTORINGS = 64;

  /** About the multiply-adds of a correction, for each of the policy's transitions. */
  private static final int CORRECTION_COST = 16;

  private final Mdp mdp;
  private final Candidates candidates;
  private final Lumping lumping;
  private final Chain chain;
  private final int[] numerators;
  private final long discountNumerator;

  /** That of γ times a probability. */
  private final long denominator;

  private final double horizon;

  /** Level choices are left to an exact ranking after this many bits in which none was dropped. */
  private final int mostQuietBits;

  /** By choice, times the denominator, in units of the values' last bit. */
  private final long[] residuals;

  /** By state, the last 64 bits of its value. */
  private final long[] values;

  private final double[] best;
  private final double[] correction;
  private final long[] rounded;

  /** The least and the greatest of the states' best residuals, with the rewards' later bits. */
  private long lowest;

  private long highest;

  /** The largest share that the sample took of any of its limits. */
  private double effort;

  private IntegerRefinement(
      Structure structure,
      BigFraction gamma,
      long denominator,
      Candidates candidates,
      Lumping lumping) {
    this.mdp = structure.mdp();
    this.candidates = candidates;
    this.lumping = lumping;
    this.denominator = denominator;
    chain = new Chain(mdp, gamma.doubleValue());
    numerators = IntegerProbabilities.of(structure).numerators;
    discountNumerator = gamma.getNumerator().longValueExact();
    horizon = horizon(gamma);
    mostQuietBits = 8 * (QUIET_BITS + structure.layout().diameter);
    residuals = new long[mdp.choiceCount()];
    values = new long[mdp.stateCount()];
    rounded = values.clone();
    best = new double[values.length];
    correction = best.clone();
  }

  /** It is empty unless the fractions leave a long room for corrections. */
  static Optional<IntegerRefinement> of(
      Structure structure, double discount, Candidates candidates, Lumping lumping) {
    IntegerProbabilities probabilities = IntegerProbabilities.of(structure);
    BigFraction gamma = Rationals.discount(discount);
    double denominator = gamma.getDenominator().doubleValue() * probabilities.denominator;
    return probabilities.exist()
            && denominator <= Math.scalb(target(horizon(gamma)), -2 * LEAST_GAIN)
        ? Optional.of(
            new IntegerRefinement(structure, gamma, (long) denominator, candidates, lumping))
        : Optional.empty();
  }

  /** 1/(1-γ), rounded up past the roundings of the bounds that use it. */
  private static double horizon(BigFraction gamma) {
    return 1.001 / BigFraction.ONE.subtract(gamma).doubleValue();
  }

  /** What residuals are scaled up to. They may grow again where the policy changes. */
  private static double target(double horizon) {
    return LARGEST / horizon / Math.min(2 * horizon, 1024);
  }

  /**
   * Leaves just the optimal candidates level, or returns false.
   *
   * @param levels by state, the index of its reward
   * @param rewards ascending from 0
   */
  boolean rank(int[] levels, BigInteger[] rewards) {
    int[] states = candidates.wantedStates();
    Arrays.fill(residuals, 0);
    Arrays.fill(values, 0);
    Arrays.fill(best, 0);
    effort = 0;
    double transitions = (double) values.length * mdp.transitionCount() / mdp.choiceCount();
    double work = 0;
    int factorings = 0;
    int unread = rewards[rewards.length - 1].bitLength();
    for (int quiet = 0, nextProof = QUIET_BITS, lastShift = -Long.SIZE; effort <= 1; ) {
      findBest(states);
      // MacQueen's bounds, on how far the errors of any two values differ.
      double doubt = ((double) highest - (double) lowest + Math.ulp(size())) * horizon;
      if (drop(doubt)) {
        quiet = 0;
        nextProof = QUIET_BITS;
      }
      if (!candidates.haveRivals()) {
        return true;
      }
      if (size() * horizon > LARGEST) {
        return false;
      }
      int shift = Math.max(0, Math.getExponent(target(horizon) / size()));
      if (quiet >= nextProof && shift >= LEAST_GAIN) {
        if (lumping.provesTies(candidates, values, doubt / (double) denominator, levels)) {
          return true;
        }
        nextProof = 2 * quiet;
      }
      if (shift + lastShift < LEAST_GAIN || size() > target(horizon)) {
        chain.follow(candidates.policy);
        chain.factor();
        work += (double) chain.work();
        factorings++;
        lastShift = Long.SIZE;
      } else {
        lastShift = shift;
      }
      unread -= shift;
      if (!correct(states, shift, levels, digits(rewards, unread, shift))) {
        return false;
      }
      quiet += shift;
      work += chain.iterates() ? (double) chain.work() : CORRECTION_COST * transitions;
      effort =
          Math.max(
              effort,
              Math.max(
                  work / BUDGET,
                  Math.max((double) quiet / mostQuietBits, (double) factorings / MOST_FACTORINGS)));
    }
    return false;
  }

  /** See {@link ExactRanking#wasEasy}. */
  boolean wasEasy() {
    return effort < 0.5;
  }

  private double size() {
    return (double) Math.max(highest, -lowest);
  }

  /** Gives the policy each state's best candidate. */
  private void findBest(int[] states) {
    int[] policy = candidates.policy;
    for (int i = 0; i < candidates.contested.size(); i++) {
      int state = candidates.contested.getInt(i);
      for (int choice = mdp.firstChoice(state); choice < mdp.endChoice(state); choice++) {
        if (candidates.behindFrom[choice] == LEVEL
            && residuals[choice] > residuals[policy[state]]) {
          policy[state] = choice;
        }
      }
    }
    lowest = 0;
    highest = 0;
    for (int state : states) {
      lowest = Math.min(lowest, residuals[policy[state]]);
      highest = Math.max(highest, residuals[policy[state]]);
    }
    highest += denominator;
  }

  /** Drops the candidates that trail by more than the doubt, and returns whether there were any. */
  private boolean drop(double doubt) {
    boolean any = false;
    for (int i = 0; i < candidates.contested.size(); i++) {
      int state = candidates.contested.getInt(i);
      long bar = residuals[candidates.policy[state]];
      for (int choice = mdp.firstChoice(state); choice < mdp.endChoice(state); choice++) {
        if (candidates.behindFrom[choice] == LEVEL && trails(residuals[choice], bar, doubt)) {
          candidates.behindFrom[choice] = 0;
          any = true;
        }
      }
    }
    return any;
  }

  /** Halved, so that the difference cannot overflow. */
  private static boolean trails(long residual, long bar, double doubt) {
    return (double) ((bar >> 1) - (residual >> 1) - 1) > doubt / 2;
  }

  /** By level, so many of the reward's bits from a place upward. */
  private static long[] digits(BigInteger[] rewards, int place, int count) {
    return Arrays.stream(rewards)
        .mapToLong(
            r -> place + count <= 0 ? 0 : r.shiftRight(place).longValue() & ((1L << count) - 1))
        .toArray();
  }

  /** Takes so many more bits, and corrects the values. It is false if a long might overflow. */
  private boolean correct(int[] states, int shift, int[] levels, long[] digits) {
    for (int state : states) {
      best[state] =
          (double) (residuals[candidates.policy[state]] << shift) / (double) denominator
              + (double) digits[levels[state]];
    }
    chain.solve(best, correction);
    for (int state : states) {
      if (!(Math.abs(correction[state]) * (double) denominator <= LARGEST)) {
        return false;
      }
      rounded[state] = (long) Math.rint(correction[state]);
      values[state] = (values[state] << shift) + rounded[state];
    }
    for (int state : states) {
      long own = denominator * (digits[levels[state]] - rounded[state]);
      for (int choice = mdp.firstChoice(state); choice < mdp.endChoice(state); choice++) {
        if (candidates.behindFrom[choice] == LEVEL) {
          long next = 0;
          for (int t = mdp.firstTransition(choice); t < mdp.endTransition(choice); t++) {
            next += numerators[t] * rounded[mdp.target(t)];
          }
          residuals[choice] = (residuals[choice] << shift) + own + discountNumerator * next;
        }
      }
    }
    return true;
  }
}
