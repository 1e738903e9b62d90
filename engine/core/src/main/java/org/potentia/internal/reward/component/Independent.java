package org.potentia.internal.reward.component;

import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.Function;
import org.potentia.internal.exact.BigFloat;
import org.potentia.internal.lanes.RandomBits;
import org.potentia.internal.reward.Scale;
import org.potentia.internal.reward.quantile.InverseCdf;
import org.potentia.internal.reward.quantile.Quantiles;
import org.potentia.reward.Marginal;
import org.potentia.reward.RewardSampler.Drawer;

/** States that each draw from one marginal, with their own dimension. */
public final class Independent implements ComponentSampler {
  final Marginal marginal;
  final InverseCdf inverseCdf;
  final int[] states;

  public Independent(Marginal marginal, InverseCdf inverseCdf, int[] states) {
    this.marginal = marginal;
    this.inverseCdf = inverseCdf;
    this.states = states;
  }

  @Override
  public double low() {
    return inverseCdf.low();
  }

  @Override
  public double high() {
    return inverseCdf.high();
  }

  @Override
  public double width() {
    return inverseCdf.width();
  }

  @Override
  public double spread() {
    return inverseCdf.spread();
  }

  @Override
  public OptionalDouble constant() {
    double chance = inverseCdf.chanceOfHigh().orElse(Double.NaN);
    return chance == 0 || chance == 1
        ? OptionalDouble.of(chance == 0 ? low() : high())
        : OptionalDouble.empty();
  }

  @Override
  public boolean isSymmetric() {
    return inverseCdf.symmetric();
  }

  @Override
  public double error() {
    return inverseCdf.quantiles().approximationError().absolute();
  }

  @Override
  public boolean isDiscrete() {
    return inverseCdf.chanceOfHigh().isPresent();
  }

  @Override
  public BigFloat unrounded(double unit, int bits) {
    return inverseCdf.unrounded().of(unit, bits);
  }

  @Override
  public Drawer drawer(RandomBits bits, int width, Scale scale) {
    return drawer(List.of(this), _ -> scale, bits, width);
  }

  /**
   * Draws parts that have one quantile function, and differ only in scale. They share tiles, since
   * each may have a single state.
   */
  static Drawer drawer(
      List<Independent> parts, Function<Independent, Scale> scaleOf, RandomBits bits, int width) {
    Quantiles quantiles = parts.getFirst().inverseCdf.quantiles();
    int[] states = parts.stream().flatMapToInt(part -> Arrays.stream(part.states)).toArray();
    Scale[] scales = parts.stream().map(scaleOf).toArray(Scale[]::new);
    int[] ends = parts.stream().mapToInt(part -> part.states.length).toArray();
    for (int part = 1; part < ends.length; part++) {
      ends[part] += ends[part - 1];
    }
    var tile = new DrawTile(bits, width, states);
    return (firstSample, sink) -> {
      for (int from = 0, part = 0; from < states.length; from += DrawTile.ROWS) {
        int rows = tile.fill(firstSample, from, quantiles);
        for (int row = 0, end; row < rows; row = end) {
          end = Math.min(rows, ends[part] - from);
          scales[part].apply(tile.values, row * width, end * width);
          part += from + end == ends[part] ? 1 : 0;
        }
        sink.putRows(states, from, rows, tile.values, width);
      }
    };
  }
}
