package org.potentia.internal.report.chart;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Colours for a range of numbers, and the bar that explains them.
 *
 * @param fixed whether the range was given, and so does not follow the numbers in view
 */
public record ColorScale(String title, Ramp ramp, Range range, boolean fixed) {
  /** The room that the bar and its labels take, to the right of what they explain. */
  public static final int BAR_SPACE = 128;

  /** Matplotlib's perceptually uniform maps (CC0), and ColorBrewer's RdBu, at even steps. */
  public enum Ramp {
    VIRIDIS("440154 482475 414487 355f8d 2a788e 21918c 22a884 44bf70 7ad151 bddf26 fde725"),
    PLASMA("0d0887 41049d 6a00a8 8f0da4 b12a90 cc4778 e16462 f2844b fca636 fcce25 f0f921"),
    /** For differences: it is pale at the middle. */
    BLUE_TO_RED("053061 2166ac 4393c3 92c5de d1e5f0 f7f7f7 fddbc7 f4a582 d6604d b2182b 67001f");

    @SuppressWarnings("ImmutableEnumChecker") // Never changed or given out.
    private final int[] stops;

    Ramp(String colors) {
      stops = Arrays.stream(colors.split(" ")).mapToInt(c -> Integer.parseInt(c, 16)).toArray();
    }

    /** For a cell that is off the scale: pale, and of a hue that the ramp lacks. */
    int absorbing() {
      return this == BLUE_TO_RED ? 0xf5f0c8 : 0xf6e4e0;
    }

    /** The colour a share of the way from dark to light, as 0xRRGGBB. */
    public int at(double share) {
      double place = share * (stops.length - 1);
      int before = Math.min((int) place, stops.length - 2);
      int rgb = 0;
      for (int shift = 0; shift < 24; shift += 8) {
        int from = stops[before] >> shift & 0xff;
        int to = stops[before + 1] >> shift & 0xff;
        rgb |= (int) Math.round(from + (place - before) * (to - from)) << shift;
      }
      return rgb;
    }
  }

  /** The scale that covers the values. */
  public static ColorScale covering(String title, Ramp ramp, double[]... values) {
    Range range = Range.covering(values);
    double reach = Math.max(-range.low(), range.high());
    return new ColorScale(
        title, ramp, ramp == Ramp.BLUE_TO_RED ? new Range(-reach, reach) : range, false);
  }

  Spec spec() {
    return Spec.of("stops", Arrays.stream(ramp.stops).mapToObj(Colors::hex).toList())
        .set("centred", ramp == Ramp.BLUE_TO_RED)
        .set("fixed", fixed ? List.of(range.low(), range.high()) : false);
  }

  int color(double value) {
    return ramp.at(range.share(value));
  }

  /** Draws the bar to the right of a box, and returns the index of its axis. */
  public int drawBeside(Chart chart, Box box) {
    var bar = new Box(box.right() + 18, box.y(), 16, Math.max(box.height(), Chart.LEAST_HEIGHT));
    List<Spec> stops = new ArrayList<>();
    for (int i = 0; i < ramp.stops.length; i++) {
      double offset = i / (ramp.stops.length - 1.0);
      stops.add(Spec.of("offset", offset).set("color", Colors.hex(ramp.stops[i])));
    }
    Spec upward = Spec.of("type", "linear").set("x", 0).set("y", 1).set("x2", 0).set("y2", 0);
    chart
        .shape("rect", Chart.BACK)
        .set("shape", bar.spec())
        .set("style.fill", upward.set("colorStops", stops));
    Axis values =
        Axis.of(title)
            .between(range.low(), range.high())
            .onRight()
            .titleGap(7 * range.labelLength() + 26);
    return new Plot(chart, bar, Axis.hidden(0, 1), values).index();
  }
}
