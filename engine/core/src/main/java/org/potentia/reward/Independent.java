package org.potentia.reward;

import java.util.stream.IntStream;
import org.potentia.lanes.RandomBits;
import org.potentia.model.BadInputException;
import org.potentia.model.Model;

/** Uniform or Bernoulli rewards, drawn independently for each state. */
record Independent(boolean uniform, double first, double second) implements Rewards {
  static Independent parse(String spec) {
    String[] words = spec.strip().split("[(), ]+", 0);
    if (words[0].equals("uniform") && words.length == 1) {
      return new Independent(true, 0, 1);
    } else if (words[0].equals("uniform") && words.length == 3) {
      return new Independent(true, Double.parseDouble(words[1]), Double.parseDouble(words[2]));
    } else if (words[0].equals("bernoulli") && words.length == 2) {
      return new Independent(false, Double.parseDouble(words[1]), 0);
    }
    throw new BadInputException("--rewards " + spec + ": write uniform(a,b) or bernoulli(p)");
  }

  @Override
  public String toString() {
    return uniform ? "uniform(" + first + "," + second + ")" : "bernoulli(" + first + ")";
  }

  @Override
  public RewardSampler on(Model model) {
    int[] states = IntStream.range(0, model.mdp().stateCount()).toArray();
    return new RewardSampler() {
      @Override
      public double low() {
        return uniform ? first : 0;
      }

      @Override
      public double range() {
        return uniform ? second - first : 1;
      }

      @Override
      public int dimensions() {
        return states.length;
      }

      @Override
      public boolean isUniform() {
        return uniform;
      }

      @Override
      public Drawer drawer(RandomBits bits, int width) {
        int[] draws = new int[width + RandomBits.SLACK];
        double[] units = new double[width];
        return (firstSample, sink) -> {
          for (int state : states) {
            bits.fill(firstSample, width, states, state, state + 1, draws);
            for (int lane = 0; lane < width; lane++) {
              double unit = RandomBits.toUnit(draws[lane]);
              units[lane] = uniform ? unit : unit < first ? 1 : 0;
            }
            sink.put(state, units, 0);
          }
        };
      }
    };
  }
}
