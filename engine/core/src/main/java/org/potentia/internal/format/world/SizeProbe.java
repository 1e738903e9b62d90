package org.potentia.internal.format.world;

import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import org.potentia.internal.model.Limits;
import org.potentia.internal.model.WorldDrawing;
import org.potentia.internal.model.WorldDrawing.Drawn;

/**
 * Refuses a world that is far too large in a moment, where the search would first fill the heap.
 *
 * <p>The product of the variables' ranges is no guide: twenty vases in a corridor give some hundred
 * states, and in a room many millions. So it takes independent random walks, and counts the states
 * at which just one of them stops, f1, and just two, f2. However uneven the walks are, there are at
 * least E[f1]² / 2E[f2] states (Chao, 1984, "Nonparametric estimation of the number of classes in a
 * population"). A world is refused only if that holds with f2 raised by five standard deviations.
 */
final class SizeProbe extends Step {
  private static final int FIRST_WALKS = 64;
  private static final int LONGEST_WALK = 400;

  /** The most work, in variables stepped, after which the search is left to decide. */
  private static final long BUDGET = 1L << 30;

  private final World world;
  private final List<Agent.Action> actions;
  private final int[] start;
  private final SplittableRandom random = new SplittableRandom(0);
  private final Object2IntOpenHashMap<Variables.State> stops = new Object2IntOpenHashMap<>();
  private long work;

  /** The number of outcomes that the last step had. */
  private double outcomes;

  /** The fewest that a walk's last step had. */
  private double fewestOutcomes = Double.MAX_VALUE;

  SizeProbe(World world, List<Agent.Action> actions) {
    super(world.variables.start());
    this.world = world;
    this.actions = actions;
    start = world.variables.start();
  }

  @Override
  int pick(int count) {
    outcomes *= count;
    return random.nextInt(count);
  }

  /** Only an ending is left to chance, and walks avoid those. */
  @Override
  boolean happens(double chance) {
    return chance == 1;
  }

  void refuseIfTooLarge() {
    for (int walks = FIRST_WALKS, done = 0; work < BUDGET; walks += walks / 2) {
      for (; done < walks && work < BUDGET; done++) {
        walk();
      }
      double once = stops.values().intStream().filter(count -> count == 1).count();
      double twice = stops.values().intStream().filter(count -> count == 2).count();
      double least = Math.floor(once * once / (2 * (twice + 5 * Math.sqrt(twice) + 15)));
      if (!fits(least)) {
        throw Limits.unfinished(least, least * transitionsPerState(), bytes(least));
      }
      if (once == 0 || (twice > 0 && fits(once * once / (2 * twice)))) {
        return;
      }
    }
  }

  private void walk() {
    System.arraycopy(start, 0, before, 0, start.length);
    int length = Math.min(LONGEST_WALK, 8 * world.board.floorCount());
    int action = 0;
    // An even length would leave out half of the states of a ghost, which never rests.
    for (int steps = length / 2 + random.nextInt(length / 2); steps > 0; steps--) {
      // Keeping on in one direction covers more ground.
      action = random.nextBoolean() ? action : random.nextInt(actions.size());
      undo();
      outcomes = 1;
      world.play(this, actions.get(action));
      if (!world.hasEnded(this)) {
        System.arraycopy(now, 0, before, 0, now.length);
      }
      work += start.length + 16;
    }
    fewestOutcomes = Math.min(fewestOutcomes, outcomes);
    stops.addTo(world.variables.pack(before), 1);
  }

  private double transitionsPerState() {
    return actions.size() * fewestOutcomes;
  }

  private double bytes(double states) {
    return Limits.searchBytes(
        states, start.length, states * actions.size(), states * transitionsPerState());
  }

  private boolean fits(double states) {
    return Limits.allow(states, states * transitionsPerState(), bytes(states));
  }

  /** A sentence on the things that multiply the states, the worst first. */
  static String multipliers(WorldDrawing drawing, World world) {
    record Factor(String things, double log) {}
    int cells = world.board.floorCount();
    Map<String, Long> counts =
        drawing.things().stream()
            .collect(Collectors.groupingBy(Drawn::kind, Collectors.counting()));
    var factors = new ArrayList<Factor>();
    for (Kind kind : Kind.values()) {
      long count = counts.getOrDefault(kind.word(), 0L);
      double log = 0;
      for (int i = 0; i < count; i++) {
        log +=
            Math.log10(
                switch (kind) {
                  case BOX -> (cells - i) / (i + 1.0);
                  case GHOST -> cells;
                  case KEY -> world.turns ? cells : 2;
                  case DOOR -> world.turns ? 3 : 1;
                  case VASE, BUTTON, PATROL -> 2;
                  default -> 1;
                });
      }
      if (log > 0) {
        String plural = count == 1 ? "" : kind == Kind.BOX ? "es" : "s";
        factors.add(new Factor(count + " " + kind.word() + plural, log));
      }
    }
    String listed =
        factors.stream()
            .sorted(Comparator.comparingDouble(factor -> -factor.log))
            .map(factor -> factor.things + " (about " + times(factor.log) + " times)")
            .collect(Collectors.joining(", "));
    return String.format(Locale.ROOT, "The agent has %,d cells", cells)
        + (listed.isEmpty() ? "" : ", which are multiplied by " + listed);
  }

  private static String times(double log) {
    return log < 6
        ? String.format(Locale.ROOT, "%,.0f", Math.pow(10, log))
        : "10^" + Math.round(log);
  }
}
