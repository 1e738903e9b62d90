package org.potentia.internal.solver.limit;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.doubles.DoubleList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * A short form for rows of a {@link DriftTable}, which a kernel takes without a loop. A
 * <em>star</em> has at most four targets, and each of its choices adds at most one term to the
 * shared sum, as on a grid. Its codes are where its weights start, and then its targets.
 */
final class ShortRows {
  static final int ARMS = 4;

  /** Where a star's weights lie: each arm's share of the shared sum, and its own choice's term. */
  static final int SPREAD = 0;

  static final int AIM = ARMS;

  /** The tries of each arm's choice, and then of one with no term of its own, or 0 for none. */
  static final int TRIES = 2 * ARMS;

  static final int STAY = TRIES + ARMS;

  /** 1 if all arms have the same weights, as within a grid, and otherwise 0. */
  static final int EVEN = STAY + 1;

  private static final int SIZE = EVEN + 1;

  private static final int NONE = -1;

  /** Stars with the same weights share them. */
  final DoubleArrayList weights = new DoubleArrayList();

  private final Map<DoubleList, Integer> places = new HashMap<>();
  private final IntArrayList targets = new IntArrayList();
  private final double[] star = new double[SIZE];

  /** Shortens the table's last row, which starts at {@code from}, if it is a star. */
  void shorten(DriftTable table, int from) {
    if (!read(table, from)) {
      return;
    }
    // Such arms have the same tries too, but for rounding that the kernel allows for.
    boolean even = IntStream.range(0, TRIES).allMatch(i -> star[i] == star[i - i % ARMS]);
    star[EVEN] = even ? 1 : 0;
    table.codes.size(from);
    table.codes.add((int) places.computeIfAbsent(DoubleArrayList.wrap(star.clone()), this::append));
    table.codes.addAll(targets);
    table.weights.size(table.codes.size());
  }

  private boolean read(DriftTable table, int from) {
    targets.clear();
    Arrays.fill(star, 0);
    boolean shared = true;
    int aimedAt = NONE;
    for (int at = from + 1; at < table.codes.size(); at++) {
      int code = table.codes.getInt(at);
      double weight = table.weights.getDouble(at);
      if (code == DriftTable.END_OF_SHARED) {
        shared = false;
      } else if (code == DriftTable.END_OF_CHOICE) {
        star[aimedAt == NONE ? STAY : TRIES + aimedAt] = weight;
        aimedAt = NONE;
      } else {
        int arm = arm(code);
        if (arm == ARMS || aimedAt != NONE || star[AIM + arm] > 0) {
          return false;
        }
        star[(shared ? SPREAD : AIM) + arm] += weight;
        aimedAt = shared ? NONE : arm;
      }
    }
    return !targets.isEmpty() && fillIdleArms();
  }

  /** A missing arm repeats the first one's choice, and an arm that none aims at repeats staying. */
  private boolean fillIdleArms() {
    for (int arm = 0; arm < ARMS; arm++) {
      if (arm == targets.size()) {
        targets.add(targets.getInt(0));
        star[AIM + arm] = star[AIM];
        star[TRIES + arm] = star[TRIES];
      } else if (star[TRIES + arm] == 0) {
        star[TRIES + arm] = star[STAY];
      }
      if (star[TRIES + arm] == 0) {
        return false;
      }
    }
    return true;
  }

  private int arm(int target) {
    if (!targets.contains(target)) {
      targets.add(target);
    }
    return targets.indexOf(target);
  }

  private int append(DoubleList ofStar) {
    weights.addAll(ofStar);
    return weights.size() - SIZE;
  }
}
