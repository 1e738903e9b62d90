package org.potentia.internal.reward;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.Arrays;
import java.util.HashMap;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.exact.Arithmetic;
import org.potentia.internal.exact.ExactRewards;
import org.potentia.internal.exact.ExactVector;
import org.potentia.internal.exact.Fractions;
import org.potentia.internal.exact.Modular;
import org.potentia.internal.exact.RationalVector;
import org.potentia.internal.exact.Rationals;
import org.potentia.internal.lanes.RandomBits;
import org.potentia.internal.model.Limits;
import org.potentia.model.BadInputException;
import org.potentia.reward.RewardSampler;

/**
 * The rewards r = Φw / T, for the inner sampler's weights w and the columns Φ of T terms. In units
 * that is an offset for each state, plus a multiple of Φ times the weights' units.
 */
public final class FeatureSampler extends DerivedSampler {
  private final LinearMap map;
  private final int terms;

  /** Whether each reward is a mean of T weights, and so has their range. */
  private final boolean means;

  private final double low;
  private final double range;
  private final double scale;

  // By state.
  private final double[] lows;
  private final double[] highs;
  private final double[] offsets;

  /** The most that a reward moves if no weight moves by more than 1. */
  private final double gain;

  /** How far a state's reward typically varies. A few large features do not move it. */
  private final double typicalWidth;

  /** The rows of Φ / T, each made when a tie first needs it. */
  private final AtomicReferenceArray<@Nullable RationalVector> fractions;

  /** Takes each state's least and greatest reward. */
  public FeatureSampler(
      RewardSampler inner, LinearMap map, int terms, boolean means, double[] lows, double[] highs) {
    super(inner);
    this.map = map;
    this.terms = terms;
    this.means = means;
    this.lows = lows;
    this.highs = highs;
    low = means ? inner.low() : Arrays.stream(lows).min().orElseThrow() + 0.0;
    range = means ? inner.range() : Arrays.stream(highs).max().orElseThrow() - low;
    BadInputException.require(
        means || (low >= -Limits.MAX_REWARD && low + range <= 2 * Limits.MAX_REWARD),
        "these features and weights give rewards beyond 1e100; scale them down");
    BadInputException.require(
        means || range == 0 || range >= 1 / Limits.MAX_REWARD / Limits.MAX_REWARD,
        "these features and weights give rewards within 1e-200 of each other; scale them up");
    scale = range == 0 ? 0 : inner.range() / range / terms;
    offsets = new double[lows.length];
    if (!means && range > 0) {
      Arrays.setAll(offsets, state -> (base(state, inner.low()) - low) / range);
    }
    gain = states().mapToDouble(state -> map.sum(state, Math::abs)).max().orElseThrow() / terms;
    typicalWidth = means ? range : typicalWidth();
    fractions = new AtomicReferenceArray<>(lows.length);
  }

  /**
   * The error of a sum of so many products, as a share of their sizes: half an ulp for each step,
   * and 8 for each of a few numbers that stand for fractions.
   */
  public static double rounding(int products) {
    return (products + 32) * 0x1p-52;
  }

  private IntStream states() {
    return IntStream.range(0, lows.length);
  }

  /** The state's reward if all weights are the same. */
  private double base(int state, double weight) {
    return weight * map.sum(state, feature -> feature) / terms;
  }

  private double typicalWidth() {
    if (inner.isConstant()) {
      return Spreads.leastGap(Arrays.stream(lows));
    }
    double[] widths =
        states()
            .mapToDouble(state -> highs[state] - lows[state])
            .filter(width -> width > range * 0x1p-40)
            .sorted()
            .toArray();
    return widths.length == 0 ? range : widths[(widths.length - 1) / 2];
  }

  /** In units, how far mixing can move a reward. */
  private double mixingError() {
    double size = gain * (Math.abs(inner.low()) + inner.range()) + Math.abs(low);
    return range == 0 || (map.isSelection() && means)
        ? 0
        : rounding(map.roundings()) * size / range;
  }

  /** By state, the weight whose units it has; or null if Φ does more than copy. */
  int @Nullable [] copiedWeights() {
    return means && map.isSelection() ? map.sources.elements() : null;
  }

  @Override
  public double low() {
    return low;
  }

  @Override
  public double range() {
    return range;
  }

  @Override
  public double spread() {
    if (means) {
      return inner.spread();
    }
    double own = Spreads.isWide(range, typicalWidth) ? typicalWidth : range;
    return inner.isConstant() ? own : Math.min(own, gain * inner.spread());
  }

  @Override
  public boolean isWide() {
    return means ? inner.isWide() : Spreads.isWide(range, typicalWidth);
  }

  @Override
  public double variation(long samples) {
    return Math.min(range, gain * inner.variation(samples));
  }

  @Override
  public void support(double[] least, double[] most) {
    double divisor = range == 0 ? 1 : range;
    for (int state = 0; state < lows.length; state++) {
      least[state] = Math.clamp((lows[state] - low) / divisor, 0, 1);
      most[state] = Math.clamp((highs[state] - low) / divisor, 0, 1);
    }
  }

  @Override
  public double drawError() {
    return gain * inner.drawError() + range * mixingError();
  }

  @Override
  public boolean isSymmetric() {
    double middle = inner.low() + inner.range() / 2;
    return inner.isSymmetric()
        && (means
            || states()
                .allMatch(
                    state ->
                        Math.abs(base(state, middle) - low - range / 2) <= range * mixingError()));
  }

  @Override
  public Drawer drawer(RandomBits bits, int width) {
    Drawer drawer = inner.drawer(bits, width);
    return copiedWeights() == null
        ? map.drawer(drawer, width, scale, offsets)
        : (firstSample, sink) -> drawer.draw(firstSample, map.copying(sink));
  }

  @Override
  public ExactRewards exact(RandomBits bits) {
    ExactRewards drawn = inner.exact(bits);
    int[] copied = copiedWeights();
    if (copied != null) {
      return drawn.gathered(state -> copied[state]);
    }
    double innerError = drawn.error() + (means ? 0 : ExactRewards.RELATIVE_ERROR);
    var firstWith = new HashMap<RationalVector, Integer>();
    return new ExactRewards(
        sample ->
            means ? drawn.sample(sample).mixed(this::fractions) : signed(drawn.sample(sample)),
        terms * scale * gain * innerError + mixingError(),
        false,
        state -> firstWith.computeIfAbsent(fractions(state), _ -> state));
  }

  /** Terms of either sign cancel digits, so they are summed before any rounding. */
  private ExactVector signed(ExactVector shiftedWeights) {
    BigFraction leastWeight = Rationals.of(inner.low());
    BigFraction least = Rationals.of(low);
    return new ExactVector() {
      @Override
      public <T> IntFunction<T> in(Arithmetic<T> numbers) {
        if (!(numbers instanceof Modular || numbers instanceof Fractions)) {
          IntFunction<BigFraction> whole = in(Fractions.FRACTIONS);
          return state -> numbers.of(whole.apply(state));
        }
        IntFunction<T> shifted = shiftedWeights.in(numbers);
        T shift = numbers.of(leastWeight);
        T origin = numbers.of(least);
        var known = new Int2ObjectOpenHashMap<T>();
        IntFunction<T> weight = index -> numbers.add(shifted.apply(index), shift);
        return state ->
            numbers.subtract(
                fractions(state).dot(numbers, index -> known.computeIfAbsent(index, weight)),
                origin);
      }
    };
  }

  private RationalVector fractions(int state) {
    RationalVector row = fractions.get(state);
    if (row == null) {
      row = map.fractions(state).times(BigFraction.of(1, terms));
      fractions.set(state, row);
    }
    return row;
  }
}
