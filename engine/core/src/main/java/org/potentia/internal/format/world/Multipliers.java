package org.potentia.internal.format.world;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.potentia.internal.model.WorldDrawing;
import org.potentia.internal.model.WorldDrawing.Drawn;

/** By how much each kind of thing may multiply a world's states, for a refusal to name. */
final class Multipliers {
  /** Factors overflow a double, so this has the base-10 logarithm. */
  private record Factor(String things, double log) {
    @Override
    public String toString() {
      String times =
          log < 6
              ? String.format(Locale.ROOT, "%,.0f", Math.pow(10, log))
              : "10^" + Math.round(log);
      return things + " (about " + times + " times)";
    }
  }

  private final int cells;
  private final boolean turns;
  private final List<Factor> factors = new ArrayList<>();

  Multipliers(WorldDrawing drawing, World world) {
    cells = world.board.floorCount();
    turns = world.turns;
    Map<String, Long> counts =
        drawing.things().stream()
            .collect(Collectors.groupingBy(Drawn::kind, Collectors.counting()));
    for (Kind kind : Kind.values()) {
      int count = counts.getOrDefault(kind.word(), 0L).intValue();
      double log = IntStream.range(0, count).mapToDouble(i -> Math.log10(factor(kind, i))).sum();
      if (log > 0) {
        String plural = count == 1 ? "" : kind == Kind.BOX ? "es" : "s";
        factors.add(new Factor(count + " " + kind.word() + plural, log));
      }
    }
    if (turns) {
      factors.add(new Factor("its facing", Math.log10(Direction.ALL.size())));
    }
    factors.sort(Comparator.comparingDouble(factor -> -factor.log));
  }

  /** That of one more thing, after so many of its kind. */
  private double factor(Kind kind, int others) {
    return switch (kind) {
      case BOX -> (cells - others) / (others + 1.0);
      case GHOST -> cells;
      case KEY -> turns ? cells : 2;
      case DOOR -> turns ? 3 : 1;
      case PATROL -> 2 * Math.sqrt(cells);
      case VASE, BUTTON -> 2;
      case AGENT, BELT, WALL, END, FLOOR -> 1;
    };
  }

  /** The states there would be if all things were independent; maybe infinity. */
  double product() {
    return cells * Math.pow(10, factors.stream().mapToDouble(Factor::log).sum());
  }

  /** A sentence, with the largest factor first. */
  @Override
  public String toString() {
    String listed = factors.stream().map(Factor::toString).collect(Collectors.joining(", "));
    return String.format(Locale.ROOT, "The agent has %,d cells", cells)
        + (listed.isEmpty() ? "" : ", which are multiplied by " + listed);
  }
}
