package org.potentia.internal.theory.vote;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.apache.commons.numbers.fraction.BigFraction;
import org.potentia.internal.exact.RationalFunction;
import org.potentia.theory.option.Menu;

/**
 * How a discount orders a menu's members, for any reward. Between 0 and 1 their values decide. At
 * either limit the terms of their series do, each breaking the ties of those before it.
 */
public final class Ranking {
  private final Menu menu;
  private final BigFraction gamma;
  private final boolean bySeries;

  /** Later terms are seldom needed, and are made by whichever thread first needs them. */
  private final Map<Integer, Utilities.Vectors> levels = new ConcurrentHashMap<>();

  private final int levelCount;

  Ranking(Menu menu, BigFraction gamma) {
    this.menu = menu;
    this.gamma = gamma;
    bySeries = !menu.recurrent() && (gamma.isZero() || gamma.equals(BigFraction.ONE));
    levelCount = bySeries ? menu.seriesLength() : 1;
  }

  public int size() {
    return menu.size();
  }

  /** Whether the members have an order but no single number for a utility. */
  public boolean isBySeries() {
    return bySeries;
  }

  Order under(Reward reward) {
    return new Order(reward);
  }

  private Utilities.Vectors makeLevel(int level) {
    Map<RationalFunction, BigFraction> terms = new HashMap<>();
    Function<RationalFunction, BigFraction> term =
        entry -> terms.computeIfAbsent(entry, _ -> term(entry, level));
    return new Utilities.Vectors(
        menu.members().stream().map(member -> member.vector(term)).toList());
  }

  private BigFraction term(RationalFunction entry, int level) {
    if (!bySeries) {
      return entry.at(gamma);
    }
    return (gamma.isZero() ? entry : entry.aroundOne()).taylorCoefficient(level);
  }

  /** The members' order under one reward. Members are numbered as in the menu. */
  final class Order {
    private final Reward reward;
    private final List<Utilities> utilities = new ArrayList<>();

    private Order(Reward reward) {
      this.reward = reward;
    }

    /** The members' utilities, or one term of their series. */
    Utilities utilities(int level) {
      while (utilities.size() <= level) {
        var vectors = levels.computeIfAbsent(utilities.size(), Ranking.this::makeLevel);
        utilities.add(new Utilities(vectors, reward));
      }
      return utilities.get(level);
    }

    int compare(int member, int other) {
      int sign = 0;
      for (int level = 0; sign == 0 && level < levelCount; level++) {
        sign = utilities(level).compare(member, other);
      }
      return sign;
    }

    /** The best members for a direction of 1, and the worst for -1. */
    int[] extreme(int direction) {
      int[] tied = new int[size()];
      Arrays.setAll(tied, member -> member);
      int count = tied.length;
      for (int level = 0; count > 1 && level < levelCount; level++) {
        count = utilities(level).keepExtreme(tied, count, direction);
      }
      return Arrays.copyOf(tied, count);
    }

    /** The members in groups of equals, from the best down. */
    List<int[]> tiers() {
      int[] sorted = new int[size()];
      Arrays.setAll(sorted, member -> member);
      IntArrays.mergeSort(sorted, (member, other) -> -compare(member, other));
      List<int[]> tiers = new ArrayList<>();
      for (int from = 0, to = 1; to <= sorted.length; to++) {
        if (to == sorted.length || compare(sorted[from], sorted[to]) != 0) {
          tiers.add(Arrays.copyOfRange(sorted, from, to));
          from = to;
        }
      }
      return tiers;
    }
  }
}
