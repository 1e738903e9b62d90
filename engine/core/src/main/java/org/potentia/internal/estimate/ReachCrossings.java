package org.potentia.internal.estimate;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.stream.IntStream;
import org.potentia.table.Table;

/** Says between which discounts an event's reach passes one half. */
public final class ReachCrossings {
  private ReachCrossings() {}

  /** A note for each crossing that an events table's intervals show; none for another table. */
  public static List<String> notes(Table table) {
    if (!table.columns().containsAll(List.of("event", "reach_low", "reach_high"))) {
      return List.of();
    }
    List<String> events = table.texts("event");
    double[] gamma = table.numbers("gamma");
    double[] low = table.numbers("reach_low");
    double[] high = table.numbers("reach_high");
    List<String> notes = new ArrayList<>();
    for (String event : new LinkedHashSet<>(events)) {
      List<Integer> clear =
          IntStream.range(0, gamma.length)
              .filter(row -> events.get(row).equals(event) && (low[row] > 0.5 || high[row] < 0.5))
              .boxed()
              .sorted(Comparator.comparingDouble(row -> gamma[row]))
              .toList();
      for (int i = 1; i < clear.size(); i++) {
        boolean above = low[clear.get(i)] > 0.5;
        if (above != (low[clear.get(i - 1)] > 0.5)) {
          notes.add(
              "the reach of '%s' %s one half between gamma %s and %s"
                  .formatted(
                      event,
                      above ? "rises above" : "falls below",
                      gamma[clear.get(i - 1)],
                      gamma[clear.get(i)]));
        }
      }
    }
    return notes;
  }
}
