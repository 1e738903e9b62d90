package org.potentia.internal.reward;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.potentia.internal.lanes.LaneArray;
import org.potentia.internal.lanes.LaneType;
import org.potentia.model.Grid;
import org.potentia.model.GridOptions;
import org.potentia.model.Model;
import org.potentia.reward.RewardSampler;
import org.potentia.reward.Rewards;

/** Rewards as solvers get them, by sample and state. */
public final class Samples {
  private Samples() {}

  public static Model grid(int height, int width) {
    return Model.of(Grid.open(height, width, GridOptions.DEFAULT));
  }

  public static double[][] of(String spec, Model model, int count) {
    return of(Rewards.parse(spec).on(model), model, count);
  }

  public static double[][] of(RewardSampler sampler, Model model, int count) {
    return of(new RewardSource(sampler, 0, false), model, count, LaneType.SCALAR, 8);
  }

  public static double[][] of(
      RewardSource source, Model model, int count, LaneType type, int width) {
    int states = model.mdp().stateCount();
    int[] stateOfRow = IntStream.range(0, states).map(row -> states - 1 - row).toArray();
    var array = new LaneArray(type, states, width);
    RewardFeed feed = source.feed(array, stateOfRow);
    double[][] samples = new double[count][states];
    for (int sample = 0; sample < count; sample++) {
      if (sample % width == 0) {
        feed.fill(sample);
      }
      for (int row = 0; row < states; row++) {
        samples[sample][stateOfRow[row]] = source.reward(array.get(row, sample % width));
      }
    }
    return samples;
  }

  public static double[] column(double[][] samples, int state) {
    return Arrays.stream(samples).mapToDouble(sample -> sample[state]).toArray();
  }

  /** The two ends and the middle, and then draws whose logarithms are evenly spread. */
  public static int[] drawsAtEveryDepth() {
    var random = new SplittableRandom(3);
    int[] draws = {0, -1, Integer.MAX_VALUE, Integer.MIN_VALUE};
    int[] all = Arrays.copyOf(draws, 4001);
    for (int i = draws.length; i < all.length; i++) {
      all[i] = random.nextInt() >> (32 * i / all.length);
    }
    return all;
  }

  static byte[] serialize(Rewards rewards) throws IOException {
    var bytes = new ByteArrayOutputStream();
    try (var out = new ObjectOutputStream(bytes)) {
      out.writeObject(rewards);
    }
    return bytes.toByteArray();
  }

  static Rewards deserialize(byte[] bytes) throws IOException, ClassNotFoundException {
    try (var in = new ObjectInputStream(new ByteArrayInputStream(bytes))) {
      return (Rewards) in.readObject();
    }
  }
}
