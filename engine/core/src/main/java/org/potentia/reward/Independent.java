package org.potentia.reward;

import java.util.OptionalDouble;
import org.potentia.exact.BigFloat;
import org.potentia.lanes.RandomBits;
import org.potentia.reward.RewardSampler.Drawer;

/** States that each draw from one marginal, with their own dimension. */
final class Independent implements Part {
  final Marginal marginal;
  final Law law;
  final int[] states;

  Independent(Marginal marginal, int[] states) {
    this.marginal = marginal;
    this.law = marginal.law();
    this.states = states;
  }

  @Override
  public double low() {
    return law.low();
  }

  @Override
  public double high() {
    return law.high();
  }

  @Override
  public double width() {
    return marginal.width();
  }

  @Override
  public double spread() {
    return law.spread();
  }

  @Override
  public OptionalDouble constant() {
    double chance = law.chanceOfHigh().orElse(Double.NaN);
    return chance == 0 || chance == 1
        ? OptionalDouble.of(chance == 0 ? low() : high())
        : OptionalDouble.empty();
  }

  @Override
  public boolean isSymmetric() {
    return law.symmetric();
  }

  @Override
  public double error() {
    return law.quantiles().misfit().absolute();
  }

  @Override
  public boolean isDiscrete() {
    return law.chanceOfHigh().isPresent();
  }

  @Override
  public BigFloat unrounded(double unit, int bits) {
    return marginal.unrounded(unit, bits);
  }

  @Override
  public Drawer drawer(RandomBits bits, int width, Scale scale) {
    var tile = new Tile(bits, width, states);
    return (firstSample, sink) -> {
      for (int from = 0; from < states.length; from += Tile.ROWS) {
        int rows = tile.fill(firstSample, from, law.quantiles());
        scale.apply(tile.values, rows * width);
        sink.putRows(states, from, rows, tile.values, width);
      }
    };
  }
}
