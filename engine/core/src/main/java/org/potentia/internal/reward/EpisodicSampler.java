package org.potentia.internal.reward;

import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntFunction;
import org.apache.commons.numbers.fraction.BigFraction;
import org.potentia.internal.exact.Arithmetic;
import org.potentia.internal.exact.ExactRewards;
import org.potentia.internal.exact.ExactVector;
import org.potentia.internal.exact.Rationals;
import org.potentia.internal.lanes.RandomBits;
import org.potentia.reward.RewardSampler;

/**
 * Another sampler's rewards, and then a reward of 0 for the state that follows the end of an
 * episode. The range grows to hold 0.
 */
public final class EpisodicSampler extends DerivedSampler {
  private final int end;
  private final double low;
  private final double range;

  /** From the inner sampler's units to these. */
  private final Scale scale;

  /** For a model with so many states of its own. */
  public EpisodicSampler(RewardSampler inner, int states) {
    super(inner);
    end = states;
    low = Math.min(0, inner.low());
    range = inner.low() > 0 ? inner.low() + inner.range() : Math.max(inner.range(), -low);
    scale = Scale.of(inner.low(), inner.range(), low, range);
  }

  private double zero() {
    return range == 0 ? 0 : (0 - low) / range;
  }

  @Override
  public Drawer drawer(RandomBits bits, int width) {
    Drawer drawer = inner.drawer(bits, width);
    double[] zeros = new double[width];
    double[] moved = new double[width];
    Arrays.fill(zeros, zero());
    return (firstSample, sink) -> {
      drawer.draw(
          firstSample,
          range == inner.range()
              ? sink
              : (state, units, at) -> {
                for (int lane = 0; lane < width; lane++) {
                  moved[lane] = scale.apply(units[at + lane]);
                }
                sink.put(state, moved, 0);
              });
      sink.put(end, zeros, 0);
    };
  }

  @Override
  public ExactRewards exact(RandomBits bits) {
    ExactRewards own = inner.exact(bits);
    BigFraction raised = Rationals.of(inner.low()).subtract(Rationals.of(low));
    BigFraction zero = Rationals.of(low).negate();
    return new ExactRewards(
        sample -> {
          ExactVector drawn = own.sample(sample);
          return new ExactVector() {
            @Override
            public <T> IntFunction<T> in(Arithmetic<T> numbers) {
              IntFunction<T> entries = drawn.in(numbers);
              T last = numbers.of(zero);
              T shift = numbers.of(raised);
              return state -> state == end ? last : numbers.add(shift, entries.apply(state));
            }
          };
        },
        // The ends of the inner range now count too, each within a few ulps of its fraction.
        own.error() + (range == 0 ? 0 : 0x1p-47 * Math.abs(inner.low()) / range),
        own.discrete() && inner.low() == 0,
        state -> state == end ? Integer.MIN_VALUE : own.groups().applyAsInt(state));
  }

  @Override
  public void support(double[] least, double[] most) {
    inner.support(least, most);
    for (int state = 0; state < end; state++) {
      least[state] = scale.apply(least[state]);
      most[state] = scale.apply(most[state]);
    }
    least[end] = zero();
    most[end] = zero();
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
    return inner.range() == 0 ? range : inner.spread();
  }

  @Override
  public boolean isWide() {
    return inner.isWide() || (inner.range() > 0 && Spreads.isWide(range, inner.range()));
  }

  @Override
  public DoubleUnaryOperator averageDrawError() {
    // The inner bound takes its own highest reward for the highest.
    return inner.low() + inner.range() >= 0 ? inner.averageDrawError() : _ -> drawError();
  }
}
