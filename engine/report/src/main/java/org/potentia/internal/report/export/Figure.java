package org.potentia.internal.report.export;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.potentia.internal.report.chart.Chart;

/**
 * One kind of picture, with a view for each combination of the settings that it depends on.
 *
 * @param name starts its files' names
 * @param caption says how to read it
 * @param variables the values of each variable that the page can choose for its maps
 */
public record Figure(
    String name, String caption, List<View> views, Map<String, List<String>> variables) {
  public Figure(String name, String caption, List<View> views) {
    this(name, caption, views, Map.of());
  }

  public Figure withViews(List<View> others) {
    return new Figure(name, caption, others, variables);
  }

  public Figure withVariables(Map<String, List<String>> values) {
    return new Figure(name, caption, views, values);
  }

  /**
   * The figure at one setting. Its chart is made when needed, so that a sweep's take no memory.
   *
   * @param setting the position of each slider, by the slider's name
   */
  public record View(Map<String, String> setting, Supplier<Chart> chart) {
    /** This view, at a position of one more slider. */
    public View at(String slider, String position) {
      var longer = new LinkedHashMap<>(setting);
      longer.put(slider, position);
      return new View(longer, chart);
    }
  }

  /** At most so many of the items, evenly spaced from the first to the last. */
  public static <T> List<T> spread(List<T> items, int most) {
    if (items.size() <= most) {
      return items;
    }
    double step = (items.size() - 1.0) / Math.max(1, most - 1);
    return IntStream.range(0, most).mapToObj(i -> items.get((int) Math.round(i * step))).toList();
  }
}
