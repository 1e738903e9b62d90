package org.potentia.internal.reward.component;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.potentia.internal.lanes.RandomBits;
import org.potentia.internal.reward.Scale;
import org.potentia.internal.reward.quantile.InverseCdf;
import org.potentia.internal.reward.quantile.InverseCdfs;
import org.potentia.model.BadInputException;
import org.potentia.reward.RewardSampler.Drawer;

/**
 * Independent rewards of 0 or 1, given that they are not all the same. That is what redrawing
 * constant vectors gives, but redrawing can take for ever. Here each state is drawn in turn from
 * its distribution given the earlier ones, which differs from its own only while those all agree.
 */
public final class NonConstantBernoulli implements ComponentSampler {
  /** A chance of agreeing that is too small for any run to see. */
  private static final double LOG_NEGLIGIBLE = -100;

  private static final int MIXED = 2;

  private final int[] states;

  /** Each state's chance of 0, after only zeros, after only ones, and after both. */
  private final double[][] chanceOfZero;

  private final boolean fair;

  private NonConstantBernoulli(
      int[] states, double[] chances, double[] logZeros, double[] logOnes) {
    this.states = states;
    this.fair = Arrays.stream(chances).allMatch(p -> p == 0.5);
    this.chanceOfZero = new double[3][states.length];
    for (int i = 0; i < states.length; i++) {
      double p = chances[i];
      double zeroThenMixed = (1 - p) * -StrictMath.expm1(logZeros[i + 1]);
      double oneThenMixed = p * -StrictMath.expm1(logOnes[i + 1]);
      chanceOfZero[0][i] = zeroThenMixed / (zeroThenMixed + (i == 0 ? oneThenMixed : p));
      chanceOfZero[1][i] = (1 - p) / (1 - p + oneThenMixed);
      chanceOfZero[MIXED][i] = 1 - p;
    }
  }

  /** The parts, given that their rewards are not all the same. */
  public static List<ComponentSampler> condition(List<ComponentSampler> parts) {
    var discrete = new ArrayList<Independent>();
    int count = 0;
    for (ComponentSampler part : parts) {
      if (!(part instanceof Independent each)) {
        return parts;
      }
      count += each.states.length;
      if (each.inverseCdf.chanceOfHigh().isPresent()) {
        discrete.add(each);
      }
    }
    boolean onlyDiscrete = discrete.size() == parts.size();
    if (count == 1 || (onlyDiscrete && hasOneValue(discrete))) {
      throw new BadInputException(
          "these rewards are always the same in every state; drop not_all_equal");
    }
    boolean coins = discrete.stream().allMatch(part -> isBit(part.low()) && isBit(part.high()));
    return onlyDiscrete && coins ? conditionCoins(discrete, count) : parts;
  }

  private static List<ComponentSampler> conditionCoins(List<Independent> parts, int count) {
    int[] states = new int[count];
    double[] chances = new double[count];
    int filled = 0;
    for (Independent part : parts) {
      System.arraycopy(part.states, 0, states, filled, part.states.length);
      Arrays.fill(chances, filled, filled + part.states.length, mean(part.inverseCdf));
      filled += part.states.length;
    }
    // The log of the chance that every state from here on is 0, and that every one is 1.
    double[] logZeros = new double[count + 1];
    double[] logOnes = new double[count + 1];
    for (int i = count - 1; i >= 0; i--) {
      logZeros[i] = logZeros[i + 1] + StrictMath.log1p(-chances[i]);
      logOnes[i] = logOnes[i + 1] + StrictMath.log(chances[i]);
    }
    return Math.max(logZeros[0], logOnes[0]) < LOG_NEGLIGIBLE
        ? List.copyOf(parts)
        : List.of(new NonConstantBernoulli(states, chances, logZeros, logOnes));
  }

  private static boolean hasOneValue(List<Independent> discrete) {
    double first = mean(discrete.getFirst().inverseCdf);
    return discrete.stream()
        .allMatch(
            part ->
                isBit(part.inverseCdf.chanceOfHigh().orElseThrow())
                    && mean(part.inverseCdf) == first);
  }

  private static double mean(InverseCdf inverseCdf) {
    return inverseCdf.low()
        + (inverseCdf.high() - inverseCdf.low()) * inverseCdf.chanceOfHigh().orElseThrow();
  }

  private static boolean isBit(double value) {
    return value == 0 || value == 1;
  }

  @Override
  public boolean isSymmetric() {
    return fair;
  }

  @Override
  public boolean isDiscrete() {
    return true;
  }

  @Override
  public Drawer drawer(RandomBits bits, int width, Scale scale) {
    var tile = new DrawTile(bits, width, states);
    int[] soFar = new int[width];
    return (firstSample, sink) -> {
      Arrays.fill(soFar, 0);
      for (int from = 0; from < states.length; from += DrawTile.ROWS) {
        int rows = tile.fill(firstSample, from, InverseCdfs.UNIFORM);
        for (int row = 0; row < rows; row++) {
          toss(from + row, tile.values, row * width, soFar);
        }
        scale.apply(tile.values, 0, rows * width);
        sink.putRows(states, from, rows, tile.values, width);
      }
    };
  }

  private void toss(int coin, double[] values, int offset, int[] soFar) {
    for (int lane = 0; lane < soFar.length; lane++) {
      int face = values[offset + lane] < chanceOfZero[soFar[lane]][coin] ? 0 : 1;
      soFar[lane] = coin == 0 || face == soFar[lane] ? face : MIXED;
      values[offset + lane] = face;
    }
  }
}
