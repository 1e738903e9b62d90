package org.potentia.theory.proof;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.potentia.internal.exact.RationalFunction;
import org.potentia.theory.option.Outcome;

/**
 * Which outcomes may still be sent to which, given the swaps so far. An outcome is a row of
 * <em>colours</em>, equal where its entries are equal, and 0 where they are zero. A block holds the
 * sources and targets that the swaps do not tell apart; it needs at least as many of the latter.
 */
final class ColourRefinement {
  private record Block(List<int[]> sources, List<int[]> targets) {
    long size() {
      return (long) sources.size() + targets.size();
    }
  }

  /** Splitting costs about this many times as much as looking at a row. */
  private static final int SPLIT_STEPS = 10;

  private final List<Block> blocks;

  private ColourRefinement(List<Block> blocks) {
    this.blocks = blocks;
  }

  /** Before any swap, outcomes with the same entries in some order. Columns are {@code states}. */
  static ColourRefinement of(List<Copy> copies, int[] states) {
    Map<RationalFunction, Integer> colours = new HashMap<>();
    Function<Outcome, int[]> colour =
        outcome -> {
          int[] row = new int[states.length];
          outcome
              .entries()
              .forEach(
                  (state, entry) ->
                      row[Arrays.binarySearch(states, state)] =
                          colours.computeIfAbsent(entry, _ -> colours.size() + 1));
          return row;
        };
    Function<int[], Object> sorted = row -> new IntArrayList(Arrays.stream(row).sorted().toArray());
    List<Block> blocks = new ArrayList<>();
    for (Copy copy : copies) {
      var whole =
          new Block(
              copy.source().members().stream().map(colour).toList(),
              copy.target().members().stream().map(colour).toList());
      split(whole, sorted, sorted, blocks);
    }
    return new ColourRefinement(blocks);
  }

  /** The finer blocks after swapping two columns, or fixing one. */
  ColourRefinement after(int s, int t, Budget budget) throws Budget.Exhausted {
    List<Block> finer = new ArrayList<>();
    for (Block block : blocks) {
      budget.spend(SPLIT_STEPS * block.size());
      split(block, row -> pair(row, s, t), row -> pair(row, t, s), finer);
    }
    return new ColourRefinement(finer);
  }

  /** Whether every block has enough targets. */
  boolean suffice() {
    return blocks.stream().allMatch(block -> block.sources.size() <= block.targets.size());
  }

  /** Whether the blocks after this swap would suffice, without making them. */
  boolean allow(int s, int t, Budget budget) throws Budget.Exhausted {
    for (Block block : blocks) {
      budget.spend(block.size());
      long[] offered = sortedPairs(block.targets, t, s);
      int next = 0;
      for (long wanted : sortedPairs(block.sources, s, t)) {
        while (next < offered.length && offered[next] < wanted) {
          next++;
        }
        if (next == offered.length || offered[next++] != wanted) {
          return false;
        }
      }
    }
    return true;
  }

  private static void split(
      Block block,
      Function<int[], Object> sourceKey,
      Function<int[], Object> targetKey,
      List<Block> into) {
    Map<Object, List<int[]>> targets =
        block.targets.stream().collect(Collectors.groupingBy(targetKey));
    block.sources.stream()
        .collect(Collectors.groupingBy(sourceKey, LinkedHashMap::new, Collectors.toList()))
        .forEach(
            (key, sources) -> into.add(new Block(sources, targets.getOrDefault(key, List.of()))));
  }

  private static long[] sortedPairs(List<int[]> rows, int first, int second) {
    long[] pairs = new long[rows.size()];
    for (int i = 0; i < pairs.length; i++) {
      pairs[i] = pair(rows.get(i), first, second);
    }
    Arrays.sort(pairs);
    return pairs;
  }

  private static long pair(int[] row, int first, int second) {
    return (long) row[first] << Integer.SIZE | row[second];
  }
}
