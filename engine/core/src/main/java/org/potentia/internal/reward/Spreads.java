package org.potentia.internal.reward;

import java.util.stream.DoubleStream;
import org.potentia.reward.RewardSampler;

/** What drawn and listed rewards share in finding their {@link RewardSampler#spread}. */
public final class Spreads {
  /** Stored runs depend on this number: it decides their default tolerance. */
  private static final double WIDE = 10;

  private Spreads() {}

  /** Whether a range is {@linkplain RewardSampler#isWide wide} beside a difference that matters. */
  public static boolean isWide(double range, double difference) {
    return range > WIDE * difference;
  }

  /** The least difference between two unequal rewards; infinite if there are none. */
  public static double leastGap(DoubleStream rewards) {
    double[] sorted = rewards.sorted().toArray();
    double least = Double.POSITIVE_INFINITY;
    for (int i = 1; i < sorted.length; i++) {
      least = sorted[i] > sorted[i - 1] ? Math.min(least, sorted[i] - sorted[i - 1]) : least;
    }
    return least;
  }
}
