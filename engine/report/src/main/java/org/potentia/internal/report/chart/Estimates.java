package org.potentia.internal.report.chart;

import java.math.RoundingMode;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.potentia.internal.table.ColumnRows;

/**
 * An estimate for each of some items, such as a table's rows or a map's cells. Each stands for one
 * state or several. NaN is no estimate, or no interval.
 */
public final class Estimates {
  /** For {@code lows} and {@code highs}, no intervals; for {@code states}, one each. */
  private static final double[] NONE = {};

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

  /** Of one state each. */
  public Estimates(
      double[] values, double[] lows, double[] highs, BitSet absorbing, boolean summed) {
    this(values, lows, highs, NONE, absorbing, summed);
  }

  /** Numbers of one state each, with no intervals. */
  public static Estimates plain(double[] values, BitSet absorbing) {
    return new Estimates(values, NONE, NONE, NONE, absorbing, false);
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
    return lows.length == 0 ? Double.NaN : lows[item];
  }

  public double high(int item) {
    return highs.length == 0 ? Double.NaN : highs[item];
  }

  public long states(int item) {
    return states.length == 0 ? 1 : (long) states[item];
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

  public IntStream absorbing() {
    return absorbing.stream();
  }

  public IntStream onScale() {
    return IntStream.range(0, size()).filter(this::isOnScale);
  }

  /**
   * The ends of what is on the scale. They hold the intervals too, which keeps noise from filling a
   * scale where states hardly differ.
   */
  public double[] ends() {
    double least = Double.POSITIVE_INFINITY;
    double most = Double.NEGATIVE_INFINITY;
    for (int item = 0; item < size(); item++) {
      if (isOnScale(item)) {
        least = Math.min(least, end(low(item), item));
        most = Math.max(most, end(high(item), item));
      }
    }
    return new double[] {least, most};
  }

  /** The first of the highest items on the scale, or of the lowest; -1 if there is none. */
  public int extreme(boolean highest) {
    int best = -1;
    for (int item = 0; item < size(); item++) {
      if (isOnScale(item)
          && (best < 0 || (highest ? values[item] > values[best] : values[item] < values[best]))) {
        best = item;
      }
    }
    return best;
  }

  /** Whether two items' intervals overlap; or, lacking those, whether their values are equal. */
  public boolean overlap(int one, int other) {
    return !(end(low(one), one) > end(high(other), other)
        || end(high(one), one) < end(low(other), other));
  }

  private double end(double end, int item) {
    return Double.isFinite(end) ? end : values[item];
  }

  /**
   * Each group's sum, or its mean over states. A mean leaves out absorbing states, unless the group
   * has no others. Only a group of one item has an interval: the items share their samples, so
   * their intervals do not tell the group's. The page's {@code maps.js} does the same.
   *
   * @param groupOf an item's group, or a negative number for none
   */
  public Estimates grouped(int groups, IntUnaryOperator groupOf) {
    boolean[] live = new boolean[groups];
    for (int item = 0; item < size(); item++) {
      int group = groupOf.applyAsInt(item);
      if (group >= 0 && !absorbing.get(item)) {
        live[group] = true;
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
      if (group >= 0 && Double.isFinite(values[item]) && (!live[group] || isOnScale(item))) {
        boolean first = all.states[group] == 0;
        double weight = (double) states(item);
        all.lows[group] = first ? low(item) : Double.NaN;
        all.highs[group] = first ? high(item) : Double.NaN;
        all.values[group] += summed ? values[item] : weight * values[item];
        all.states[group] += weight;
        if (!live[group]) {
          all.absorbing.set(group);
        }
      }
    }
    for (int group = 0; group < groups; group++) {
      all.values[group] =
          all.states[group] == 0
              ? Double.NaN
              : all.values[group] / (summed ? 1 : all.states[group]);
    }
    return all;
  }

  /** The values, lows, highs and states, as a table's rows. */
  public ColumnRows asRows() {
    return ColumnRows.of(values, lows, highs, states.length == 0 ? filled(size(), 1) : states);
  }

  /** For the page. Errors are rounded up, and intervals outward. */
  Spec packed(boolean errors) {
    return Spec.of(
            "values", Packed.numbers(values, errors ? RoundingMode.CEILING : RoundingMode.HALF_UP))
        .set("lows", Packed.numbers(lows, RoundingMode.FLOOR))
        .set("highs", Packed.numbers(highs, RoundingMode.CEILING))
        .set("states", Packed.wholes(size(), this::states))
        .set("absorbing", Packed.wholes(size(), item -> absorbing.get(item) ? 1 : 0))
        .set("summed", summed);
  }
}
