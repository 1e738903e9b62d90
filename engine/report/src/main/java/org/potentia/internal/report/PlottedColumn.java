package org.potentia.internal.report;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.potentia.internal.report.chart.Axis;
import org.potentia.internal.report.chart.ColorScale;
import org.potentia.internal.report.chart.Estimates;
import org.potentia.internal.report.chart.Range;
import org.potentia.table.Table;

/**
 * An estimated quantity: its title, its figures' name, and its columns in a table of results.
 *
 * @param meaning defines it, for a caption
 * @param range the ends of its colour scale, if they do not follow each view
 */
record PlottedColumn(
    String title,
    String name,
    String meaning,
    String column,
    String low,
    String high,
    Set<Trait> traits,
    Optional<Range> range) {
  enum Trait {
    /** Its axis runs from 0 to 1. */
    PROBABILITY,
    /** Its axis starts at 0. */
    FROM_ZERO,
    /** A group of states has the sum of theirs, not the mean. */
    SUMMED,
    /** It is the difference between two results. */
    DIFFERENCE
  }

  static final PlottedColumn POWER = of("POWER", "power", "POWER");
  static final PlottedColumn POWER_H = of("POWER of H", "power_h", "POWER of H");
  static final PlottedColumn POWER_A = of("POWER of A", "power_a", "POWER of A");
  static final PlottedColumn ALIGNMENT =
      of("Alignment", "alignment", "The correlation of the agents' POWER across joint states");
  static final PlottedColumn OPTIMALITY =
      new PlottedColumn(
          "Optimality probability",
          "optimality",
          "How often the action is optimal",
          "optimality_probability",
          "low",
          "high",
          Set.of(Trait.PROBABILITY),
          Optional.empty());
  static final PlottedColumn CHOICE =
      of(
              "Choice probability",
              "choice_probability",
              "How often the agent picks the action",
              Trait.PROBABILITY)
          .named("choice");
  static final PlottedColumn IMPACT =
      of(
          "Impact",
          "impact",
          "How much the action changes attainable value, against doing nothing",
          Trait.FROM_ZERO);
  static final PlottedColumn LOSS =
      of(
          "Loss",
          "loss",
          "How much attainable value the action loses, against doing nothing",
          Trait.FROM_ZERO);
  static final PlottedColumn OCCUPANCY =
      of(
          "Occupancy",
          "occupancy",
          "The discounted share of time spent there",
          Trait.FROM_ZERO,
          Trait.SUMMED);
  static final PlottedColumn REACH =
      of(
          "Chance of reaching the event",
          "reach",
          "The chance that play reaches the event",
          Trait.FROM_ZERO);
  static final PlottedColumn EVENT_OCCUPANCY =
      of(
              "Occupancy",
              "occupancy",
              "The discounted share of time spent in the event",
              Trait.FROM_ZERO)
          .named("event-occupancy");
  static final PlottedColumn LONG_RUN =
      of(
          "Long-run share",
          "long_run",
          "The share of time spent in the event in the long run",
          Trait.FROM_ZERO);

  static PlottedColumn of(String title, String column, String meaning, Trait... traits) {
    return new PlottedColumn(
        title,
        column.replace('_', '-'),
        meaning,
        column,
        column + "_low",
        column + "_high",
        Set.of(traits),
        Optional.empty());
  }

  PlottedColumn named(String other) {
    return new PlottedColumn(title, other, meaning, column, low, high, traits, range);
  }

  PlottedColumn within(Range fixed) {
    return new PlottedColumn(title, name, meaning, column, low, high, traits, Optional.of(fixed));
  }

  /** For the same columns in a table of differences. */
  PlottedColumn difference() {
    Set<Trait> kept =
        is(Trait.SUMMED) ? Set.of(Trait.DIFFERENCE, Trait.SUMMED) : Set.of(Trait.DIFFERENCE);
    return new PlottedColumn(
        "Difference in " + inSentence(),
        name + "-difference",
        "The difference in " + inSentence(),
        column,
        low,
        high,
        kept,
        Optional.empty());
  }

  /** The title within a sentence. */
  String inSentence() {
    return title.startsWith("POWER")
        ? title
        : Character.toLowerCase(title.charAt(0)) + title.substring(1);
  }

  boolean is(Trait trait) {
    return traits.contains(trait);
  }

  boolean isIn(Table table) {
    return table.columns().containsAll(List.of(column, low, high))
        && !table.rows().isEmpty()
        && table.cell(0, column) instanceof Number;
  }

  /** Two 95% intervals both hold at least 90% of the time, however their errors are related. */
  String confidence() {
    return is(Trait.DIFFERENCE) ? "at least 90%" : "95%";
  }

  Axis axis() {
    return is(Trait.PROBABILITY)
        ? Axis.of(title).between(0, 1)
        : is(Trait.FROM_ZERO) ? Axis.counting(title) : Axis.of(title);
  }

  /** The colours for estimates that are seen together. */
  ColorScale scale(List<Estimates> shown) {
    var ramp = is(Trait.DIFFERENCE) ? ColorScale.Ramp.BLUE_TO_RED : ColorScale.Ramp.VIRIDIS;
    return range
        .map(fixed -> new ColorScale(title, ramp, fixed, true))
        .orElseGet(
            () ->
                ColorScale.covering(
                    title, ramp, shown.stream().map(Estimates::ends).toArray(double[][]::new)));
  }
}
