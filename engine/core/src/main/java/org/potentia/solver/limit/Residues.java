package org.potentia.solver.limit;

import it.unimi.dsi.fastutil.doubles.Double2LongOpenHashMap;
import org.potentia.model.Mdp;
import org.potentia.solver.Structure;

/**
 * A model's numbers as fractions modulo a prime of 61 bits. Nothing is rounded there, so two sums
 * have the same residue if they are equal, and almost never otherwise. That tells a tie from a
 * difference of 1e-40, though not which side is ahead.
 *
 * <p>A double stands for the simple fraction that rounds to it, if there is one: 0.1 + 0.2 is 0.3.
 */
final class Residues {
  private static final long EXCESS = 2373;

  /** A safe prime, so no small number's powers repeat. Modulo 2^61 - 1, 2^-61 would equal 1. */
  static final long PRIME = (1L << 61) - EXCESS;

  private static final long LOW_BITS = (1L << 61) - 1;
  private static final long LARGEST_DENOMINATOR = 1 << 20;
  private static final double SAME = 0x1p-50;

  final Mdp mdp;

  /** By transition. Each choice's sum to 1. */
  private final long[] probabilities;

  private Residues(Mdp mdp) {
    this.mdp = mdp;
    probabilities = new long[mdp.transitionCount()];
    var known = new Double2LongOpenHashMap();
    for (int choice = 0; choice < mdp.choiceCount(); choice++) {
      long sum = 0;
      for (int t = mdp.firstTransition(choice); t < mdp.endTransition(choice); t++) {
        probabilities[t] = known.computeIfAbsent(mdp.probability(t), (double p) -> of(p));
        sum = add(sum, probabilities[t]);
      }
      long scale = inverse(sum);
      for (int t = mdp.firstTransition(choice); t < mdp.endTransition(choice); t++) {
        probabilities[t] = multiply(probabilities[t], scale);
      }
    }
  }

  static Residues of(Structure structure) {
    return structure.once(Residues.class, Residues.class, () -> new Residues(structure.mdp()));
  }

  long probability(int transition) {
    return probabilities[transition];
  }

  /** See {@link Mdp#expectation}. */
  long expectation(int choice, long[] values) {
    long sum = 0;
    for (int t = mdp.firstTransition(choice); t < mdp.endTransition(choice); t++) {
      sum = add(sum, multiply(probabilities[t], values[mdp.target(t)]));
    }
    return sum;
  }

  /** Of a number in [0, 1], through its continued fraction. */
  static long of(double number) {
    double numerator = 0;
    double denominator = 1;
    double earlierNumerator = 1;
    double earlierDenominator = 0;
    for (double rest = number; denominator <= LARGEST_DENOMINATOR; ) {
      if (Math.abs(numerator - number * denominator) <= SAME * numerator) {
        return multiply((long) numerator, inverse((long) denominator));
      }
      double whole = Math.floor(1 / rest);
      rest = 1 / rest - whole;
      double nextNumerator = whole * numerator + earlierNumerator;
      double nextDenominator = whole * denominator + earlierDenominator;
      earlierNumerator = numerator;
      earlierDenominator = denominator;
      numerator = nextNumerator;
      denominator = nextDenominator;
    }
    int shift = 52 - Math.getExponent(number);
    return multiply((long) Math.scalb(number, shift), power((PRIME + 1) / 2, shift));
  }

  static long add(long a, long b) {
    return subtract(a + b, PRIME);
  }

  /** Also reduces a number below twice the prime, if b is the prime. */
  static long subtract(long a, long b) {
    return a - b + (((a - b) >> 63) & PRIME);
  }

  /** Folds the product's high bits down twice, since 2^61 is {@link #EXCESS}. */
  static long multiply(long a, long b) {
    long high = highBits(a, b);
    long sum =
        ((a * b) & LOW_BITS) + ((high * EXCESS) & LOW_BITS) + highBits(high, EXCESS) * EXCESS;
    return subtract((sum & LOW_BITS) + (sum >>> 61) * EXCESS, PRIME);
  }

  private static long highBits(long a, long b) {
    return Math.multiplyHigh(a, b) << 3 | (a * b) >>> 61;
  }

  /** By Fermat's little theorem. */
  static long inverse(long a) {
    return a == 1 ? 1 : power(a, PRIME - 2);
  }

  private static long power(long base, long exponent) {
    long result = 1;
    for (; exponent > 0; exponent /= 2, base = multiply(base, base)) {
      result = exponent % 2 == 1 ? multiply(result, base) : result;
    }
    return result;
  }
}
