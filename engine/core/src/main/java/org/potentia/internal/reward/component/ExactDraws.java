package org.potentia.internal.reward.component;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.LongFunction;
import org.apache.commons.numbers.fraction.BigFraction;
import org.potentia.internal.exact.Arithmetic;
import org.potentia.internal.exact.BigFloat;
import org.potentia.internal.exact.ExactRewards;
import org.potentia.internal.exact.ExactVector;
import org.potentia.internal.exact.Rationals;
import org.potentia.internal.lanes.RandomBits;
import org.potentia.internal.reward.LinearMap;
import org.potentia.internal.reward.Scale;
import org.potentia.reward.RewardSampler;

/**
 * Draws a sample again, with each {@link ComponentSampler} on its own scale, so that no digit is
 * lost to the range of the others. The parts' ends are the fractions that were typed.
 */
final class ExactDraws implements LongFunction<ExactVector>, ExactVector {
  private final List<ComponentSampler> parts;
  private final RandomBits bits;
  private final BigFraction low;
  private final List<RewardSampler.Drawer> drawers = new ArrayList<>();
  private final List<RewardSampler.Sink> sinks = new ArrayList<>();

  // By state: its part, its place in that part's range, and the state whose draw it shares.
  private final int[] partOf;
  private final double[] units;
  private final int[] leaders;

  private long sample;
  private long drawn = -1;
  private int leader;

  ExactDraws(
      List<ComponentSampler> parts, LinearMap sharing, int states, double low, RandomBits bits) {
    this.parts = parts;
    this.bits = bits;
    this.low = Rationals.of(low);
    partOf = new int[states];
    units = new double[states];
    leaders = new int[states];
    for (ComponentSampler part : parts) {
      int index = drawers.size();
      drawers.add(part.drawer(bits, 1, Scale.IDENTITY));
      RewardSampler.Sink group =
          sharing.copying(
              (state, row, offset) -> {
                partOf[state] = index;
                units[state] = row[offset];
                leaders[state] = leader;
              });
      sinks.add(
          (state, row, offset) -> {
            leader = state;
            group.put(state, row, offset);
          });
    }
  }

  @Override
  public ExactVector apply(long sample) {
    this.sample = sample;
    return this;
  }

  /** See {@link ExactRewards#groups}. Any sample shows which states share a draw. */
  int group(int state) {
    draw();
    return parts.get(partOf[state]).constant().isPresent() ? ~partOf[state] : leaders[state];
  }

  private void draw() {
    if (drawn != sample) {
      for (int index = 0; index < parts.size(); index++) {
        drawers.get(index).draw(sample, sinks.get(index));
      }
      drawn = sample;
    }
  }

  @Override
  public <T> IntFunction<T> in(Arithmetic<T> numbers) {
    draw();
    T[] lows = numbers.array(parts.size());
    T[] highs = numbers.array(parts.size());
    T[] ranges = numbers.array(parts.size());
    return state -> {
      int index = partOf[state];
      ComponentSampler part = parts.get(index);
      if (lows[index] == null) {
        lows[index] = numbers.of(Rationals.of(part.low()).subtract(low));
        ranges[index] = numbers.of(Rationals.of(part.high()).subtract(Rationals.of(part.low())));
        highs[index] = numbers.add(lows[index], ranges[index]);
      }
      if (part.isDiscrete()) {
        return units[state] == 0 ? lows[index] : highs[index];
      }
      BigFloat unit = part.unrounded(units[state], bits.get(sample, leaders[state]));
      return numbers.addProduct(lows[index], ranges[index], numbers.of(unit));
    };
  }
}
