package org.potentia.internal.report.chart;

import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * An estimate for each of some items, such as a table's rows or a map's cells. Each stands for one
 * state or several. NaN is no estimate, or no interval.
 */
public final class Estimates {
  private final double[] values;
  private final double[] lows;
  private final double[] highs;
  private final double[] states;
  private final BitSet absorbing;

  /** Whether they are shares of one whole, like occupancy, so that a group has their sum. */
  private final boolean summed;

  /** Keeps the arrays. {@code states} counts the states of each item. */
  public Estimates(
      double[] values,
      double[] lows,
      double[] highs,
      double[] states,
      BitSet absorbing,
      boolean summed) {
    this.values = values;
    this.lows = lows;
    this.highs = highs;
    this.states = states;
    this.absorbing = absorbing;
    this.summed = summed;
  }

  /** Numbers of one state each, with no intervals. */
  public static Estimates plain(double[] values, BitSet absorbing) {
    double[] none = filled(values.length, Double.NaN);
    return new Estimates(values, none, none, filled(values.length, 1), absorbing, false);
  }

  public static double[] filled(int length, double value) {
    double[] array = new double[length];
    Arrays.fill(array, value);
    return array;
  }

  public int size() {
    return values.length;
  }

  public double value(int item) {
    return values[item];
  }

  public double low(int item) {
    return lows[item];
  }

  public double high(int item) {
    return highs[item];
  }

  public long states(int item) {
    return (long) states[item];
  }

  public boolean isAbsorbing(int item) {
    return absorbing.get(item);
  }

  public boolean isSummed() {
    return summed;
  }

  /** An absorbing state's value says nothing of the others', and would stretch their scale. */
  public boolean isOnScale(int item) {
    return Double.isFinite(values[item]) && (summed || !absorbing.get(item));
  }

  public IntStream onScale() {
    return IntStream.range(0, size()).filter(this::isOnScale);
  }

  /**
   * The ends of what is on the scale. They hold the intervals too, which keeps noise from filling a
   * scale where states hardly differ.
   */
  public double[] ends() {
    var all =
        IntStream.range(0, 3 * size())
            .filter(i -> isOnScale(i / 3))
            .mapToDouble(i -> (i % 3 == 0 ? values : i % 3 == 1 ? lows : highs)[i / 3])
            .filter(Double::isFinite)
            .summaryStatistics();
    return new double[] {all.getMin(), all.getMax()};
  }

  /** Whether two items' intervals overlap; or, lacking those, whether their values are equal. */
  public boolean overlap(int one, int other) {
    return !(Double.isFinite(lows[one])
        ? lows[one] > end(highs, other) || highs[one] < end(lows, other)
        : values[one] < end(lows, other) || values[one] > end(highs, other));
  }

  private double end(double[] ends, int item) {
    return Double.isFinite(ends[item]) ? ends[item] : values[item];
  }

  /**
   * Each group's sum, or its mean over states. A mean leaves out absorbing states, unless the group
   * has no others. Only a group of one item has an interval: the items share their samples, so
   * their intervals do not tell the group's. The page's {@code maps.js} does the same.
   *
   * @param groupOf an item's group, or a negative number for none
   */
  public Estimates grouped(int groups, IntUnaryOperator groupOf) {
    var live = new BitSet();
    for (int item = 0; item < size(); item++) {
      int group = groupOf.applyAsInt(item);
      if (group >= 0 && !absorbing.get(item)) {
        live.set(group);
      }
    }
    var all =
        new Estimates(
            new double[groups],
            filled(groups, Double.NaN),
            filled(groups, Double.NaN),
            new double[groups],
            new BitSet(),
            summed);
    for (int item = 0; item < size(); item++) {
      int group = groupOf.applyAsInt(item);
      if (group >= 0 && Double.isFinite(values[item]) && (isOnScale(item) || !live.get(group))) {
        boolean first = all.states[group] == 0;
        all.lows[group] = first ? lows[item] : Double.NaN;
        all.highs[group] = first ? highs[item] : Double.NaN;
        all.values[group] += summed ? values[item] : states[item] * values[item];
        all.states[group] += states[item];
        all.absorbing.set(group, !live.get(group));
      }
    }
    Arrays.setAll(
        all.values,
        group ->
            all.states[group] == 0
                ? Double.NaN
                : all.values[group] / (summed ? 1 : all.states[group]));
    return all;
  }

  /** For the page. Errors are rounded up, and intervals outward. */
  Spec packed(boolean errors) {
    return Spec.of("values", Packed.numbers(values, errors ? Math::ceil : Math::rint))
        .set("lows", Packed.numbers(lows, Math::floor))
        .set("highs", Packed.numbers(highs, Math::ceil))
        .set("states", Packed.wholes(Arrays.stream(states).mapToInt(count -> (int) count)))
        .set(
            "absorbing",
            Packed.wholes(IntStream.range(0, size()).map(item -> absorbing.get(item) ? 1 : 0)))
        .set("summed", summed);
  }
}
