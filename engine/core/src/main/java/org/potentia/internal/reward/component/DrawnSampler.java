package org.potentia.internal.reward.component;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Predicate;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.potentia.internal.exact.ExactRewards;
import org.potentia.internal.lanes.RandomBits;
import org.potentia.internal.reward.LinearMap;
import org.potentia.internal.reward.Scale;
import org.potentia.internal.reward.Spreads;
import org.potentia.internal.reward.quantile.InverseCdfs;
import org.potentia.internal.reward.quantile.Quantiles;
import org.potentia.model.BadInputException;
import org.potentia.reward.Marginal;
import org.potentia.reward.RewardSampler;

/** Puts {@link ComponentSampler}s together on one scale. */
public final class DrawnSampler implements RewardSampler {
  private final List<ComponentSampler> parts;
  private final LinearMap sharing;
  private final int dimensions;
  private final double low;
  private final double high;
  private final int states;

  /** The least difference between two constant rewards. */
  private final double gap;

  private final boolean wide;
  private final OptionalLong listed;

  public DrawnSampler(List<ComponentSampler> parts, LinearMap sharing, int states) {
    double least = Double.POSITIVE_INFINITY;
    double most = Double.NEGATIVE_INFINITY;
    int extra = 0;
    for (ComponentSampler part : parts) {
      least = Math.min(least, part.low());
      most = Math.max(most, part.high());
      extra += part.extraDimensions();
    }
    this.parts = parts;
    this.sharing = sharing;
    this.dimensions = states + extra;
    this.low = least;
    this.high = most;
    this.states = states;
    this.gap = Spreads.leastGap(parts.stream().flatMapToDouble(part -> part.constant().stream()));
    this.listed = parts.stream().flatMapToLong(part -> part.listed().stream()).findAny();
    BadInputException.require(
        listed.isEmpty() || varying().count() == 1,
        "each_state draws nothing, so its overrides must be constant; make them so, or use"
            + " one_state");
    this.wide =
        Spreads.isWide(
            range(), varying().mapToDouble(ComponentSampler::difference).reduce(gap, Math::min));
  }

  @Override
  public double low() {
    return low;
  }

  @Override
  public double range() {
    return high - low;
  }

  @Override
  public double spread() {
    if (listed.isPresent()) {
      // That is the mean reward; and solving is then the only error.
      return Math.min(gap, 1.0 / listed.getAsLong());
    }
    if (wide) {
      return varying()
          .mapToDouble(part -> Math.min(part.width(), part.spread()))
          .reduce(gap, Math::min);
    }
    return unbounded().isEmpty()
        ? range()
        : parts.stream().mapToDouble(ComponentSampler::spread).reduce(0, Math::max);
  }

  @Override
  public boolean isWide() {
    return wide;
  }

  @Override
  public boolean isConstant() {
    return varying().findAny().isEmpty();
  }

  @Override
  public OptionalLong listed() {
    return listed;
  }

  @Override
  public boolean isExhaustive() {
    return listed.isPresent();
  }

  @Override
  public boolean isStratifiable() {
    return listed.isEmpty();
  }

  @Override
  public boolean isLogConcave() {
    return varying()
        .allMatch(part -> part instanceof Independent each && each.inverseCdf.logConcave());
  }

  /** The mean of a Pareto tail is below the quantile at a quarter of its probability. */
  @Override
  public double variation(long samples) {
    double tail = 0.25 / ((double) samples * states);
    return varying()
        .mapToDouble(
            part ->
                part instanceof Independent each && !each.inverseCdf.isBounded()
                    ? each.inverseCdf.widthWithout(tail)
                    : part.width())
        .reduce(0, Math::max);
  }

  @Override
  public void support(double[] least, double[] most) {
    // Only independent parts have another range than [0, 1].
    Arrays.fill(least, Math.max(0, -low / range()));
    Arrays.fill(most, Math.min(1, (1 - low) / range()));
    Sink sink =
        sharing.copying(
            (state, ends, _) -> {
              least[state] = ends[0];
              most[state] = ends[1];
            });
    for (ComponentSampler part : parts) {
      if (part instanceof Independent each) {
        Scale scale = part.within(low, range());
        double[] ends = {scale.apply(0), scale.apply(1)};
        Arrays.stream(each.states).forEach(state -> sink.put(state, ends, 0));
      }
    }
  }

  @Override
  public double drawError() {
    return parts.stream().mapToDouble(DrawnSampler::drawError).reduce(0, Math::max);
  }

  /** A weight w on a part lowers an average from the top by at least w × (high - part.high). */
  @Override
  public DoubleUnaryOperator averageDrawError() {
    double error = drawError();
    Predicate<ComponentSampler> far = part -> high - part.high() > range() / 10;
    double near =
        parts.stream()
            .filter(far.negate())
            .mapToDouble(DrawnSampler::drawError)
            .reduce(0, Math::max);
    double slope =
        parts.stream()
            .filter(far)
            .mapToDouble(part -> drawError(part) / (high - part.high()))
            .reduce(0, Math::max);
    return least -> Math.min(error, near + slope * Math.max(0, high - least + error));
  }

  private static double drawError(ComponentSampler part) {
    return part.error() * (part.high() - part.low());
  }

  @Override
  public int dimensions() {
    return dimensions;
  }

  @Override
  public boolean isUniform() {
    return isIid() && ((Independent) parts.getFirst()).inverseCdf.isUniform();
  }

  @Override
  public boolean isIndependent() {
    for (ComponentSampler part : parts) {
      if (!(part instanceof Independent)) {
        return false;
      }
    }
    return sharing.isIdentity();
  }

  @Override
  public List<Marginal> marginals() {
    if (!isIndependent()) {
      return List.of();
    }
    var byState = new Marginal[dimensions];
    for (ComponentSampler part : parts) {
      var each = (Independent) part;
      for (int state : each.states) {
        byState[state] = each.marginal;
      }
    }
    return List.of(byState);
  }

  /** Two averages differ in two states at least, so one state may be discrete. */
  @Override
  public boolean isContinuous() {
    return isIndependent()
        && parts.stream()
                .filter(ComponentSampler::isDiscrete)
                .mapToInt(part -> ((Independent) part).states.length)
                .sum()
            <= 1;
  }

  @Override
  public boolean isIid() {
    return parts.size() == 1 && isIndependent();
  }

  @Override
  public boolean isSymmetric() {
    return parts.stream()
        .allMatch(
            part ->
                part.isSymmetric()
                    && InverseCdfs.isMiddle((part.low() + part.high()) / 2, low, high));
  }

  @Override
  public List<String> notes() {
    List<String> unbounded = unbounded();
    if (unbounded.isEmpty()) {
      return List.of();
    }
    return List.of(
        unbounded.getFirst()
            + (unbounded.size() > 1 ? ", like " + (unbounded.size() - 1) + " more," : "")
            + " is unbounded, but POWER's theorems assume bounded rewards. error_bound covers solving"
            + " the rewards that were drawn, which stop at tail probability 2^-33; it says nothing"
            + " of rarer ones");
  }

  @Override
  public Drawer drawer(RandomBits bits, int width) {
    var drawers = new ArrayList<Drawer>();
    var alike = new LinkedHashMap<Quantiles, List<Independent>>();
    for (ComponentSampler part : parts) {
      if (part instanceof Independent each) {
        alike.computeIfAbsent(each.inverseCdf.quantiles(), _ -> new ArrayList<>()).add(each);
      } else {
        drawers.add(part.drawer(bits, width, part.within(low, range())));
      }
    }
    for (List<Independent> group : alike.values()) {
      drawers.add(Independent.drawer(group, part -> part.within(low, range()), bits, width));
    }
    return (firstSample, sink) -> {
      Sink shared = sharing.copying(sink);
      for (Drawer drawer : drawers) {
        drawer.draw(firstSample, shared);
      }
    };
  }

  /** A sole part's units are its own, and were never shifted. */
  @Override
  public ExactRewards exact(RandomBits bits) {
    var draws = new ExactDraws(parts, sharing, states, low, bits);
    DoubleStream ends =
        parts.stream().flatMapToDouble(part -> DoubleStream.of(part.low(), part.high()));
    boolean distinct = Spreads.leastGap(ends) > 1e-12 * (Math.abs(low) + range());
    return ExactRewards.shifted(draws, parts.size() == 1 ? 0 : low, range())
        .withGroups(draws::group)
        .withDiscrete(distinct && parts.stream().allMatch(ComponentSampler::isDiscrete));
  }

  private Stream<ComponentSampler> varying() {
    return parts.stream().filter(part -> part.constant().isEmpty());
  }

  private List<String> unbounded() {
    var specs = new ArrayList<String>();
    for (ComponentSampler part : parts) {
      if (part instanceof Independent each && !each.inverseCdf.isBounded()) {
        specs.add(each.marginal.toString());
      }
    }
    return specs;
  }
}
