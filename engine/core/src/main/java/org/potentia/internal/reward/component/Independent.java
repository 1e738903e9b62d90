package org.potentia.internal.reward.component;

import java.util.OptionalDouble;
import org.potentia.internal.exact.BigFloat;
import org.potentia.internal.lanes.RandomBits;
import org.potentia.internal.reward.Scale;
import org.potentia.internal.reward.quantile.InverseCdf;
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
    var tile = new DrawTile(bits, width, states);
    return (firstSample, sink) -> {
      for (int from = 0; from < states.length; from += DrawTile.ROWS) {
        int rows = tile.fill(firstSample, from, inverseCdf.quantiles());
        scale.apply(tile.values, rows * width);
        sink.putRows(states, from, rows, tile.values, width);
      }
    };
  }
}
