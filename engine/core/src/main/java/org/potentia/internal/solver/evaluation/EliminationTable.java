package org.potentia.internal.solver.evaluation;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntRBTreeSet;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.potentia.internal.lanes.LaneType;
import org.potentia.internal.solver.Structure;
import org.potentia.internal.solver.graph.FillPattern;
import org.potentia.internal.solver.graph.Graph;
import org.potentia.internal.solver.graph.StrongComponents;
import org.potentia.model.Mdp;

/**
 * The shape of the LU factors of the chain that any policy leaves of an MDP. States are numbered by
 * <em>position</em>, their turn to be eliminated. Each list runs through the positions, and has an
 * {@link #END} after each one's entries.
 *
 * <p>In a <em>supernode</em>, each position leads to the next and to just what that does. Its rows
 * of the upper factor are interleaved in <em>panels</em> of four, which one pass can eliminate. A
 * panel of fewer rows lacks the first ones.
 */
final class EliminationTable {
  static final int END = -1;

  private static final int PANEL = 4;

  /** Marks the first of a panel's four entries in {@link #lower}. */
  static final long IN_PANEL = 1L << 62;

  /** Shorter rows gain nothing from a panel. */
  private static final int SHORTEST_IN_PANEL = 3;

  /** The most multiply-adds that are worth trying, for each of a chain's states and moves. */
  static final long MOST_WORK = 2000;

  /** The most entries of the factors, of which each thread holds a vector apiece. */
  private static final int MOST_ENTRIES = 1 << 20;

  /** By position, its row in a batch. */
  final int[] rows;

  /** By component, one past its last position. Each comes after those that it leads to. */
  final int[] ends;

  /** The address of a transition's target, and that of its choice in a policy. */
  final long[] transitions;

  final double[] probabilities;

  /**
   * Moves to earlier positions: the target's address, and the position whose row is eliminated. For
   * a panel that is its last, and for another component's target the count of positions.
   */
  final long[] lower;

  /** The addresses of the later positions that moves lead to. */
  final int[] upper;

  // By position, and then for an empty row: where it starts in that list, the address of its first
  // factor, and the distance to the next.
  final int[] firstUpper;
  final int[] firstFactor;
  final int[] strides;

  /** The vectors that the upper factor takes. */
  final int slots;

  /** The operations of one elimination. */
  final long work;

  /** The components that some move leaves. */
  final BitSet open = new BitSet();

  private record Affordable(Optional<EliminationTable> table) {}

  /** That of a whole model, made once, unless it takes more multiply-adds than given. */
  static Optional<EliminationTable> of(Structure structure, LaneType type, long mostWork) {
    Supplier<Affordable> maker =
        () ->
            new Affordable(
                ofPart(
                    structure, structure.successors(), type, structure.stateOfRow(), mostWork, 2));
    return structure.once(List.of(Affordable.class, type, mostWork), Affordable.class, maker).table;
  }

  /**
   * That for some states which no move leaves, unless it takes more multiply-adds than given.
   *
   * @param successors the model's, but for none at states that are to be absorbing
   * @param tables how many share the limit on memory
   */
  static Optional<EliminationTable> ofPart(
      Structure structure,
      Graph successors,
      LaneType type,
      int[] states,
      long mostWork,
      int tables) {
    var components = new StrongComponents(successors);
    return FillPattern.of(successors, components, states, mostWork, MOST_ENTRIES / tables)
        .map(fill -> new EliminationTable(structure, successors, components, type, fill));
  }

  private EliminationTable(
      Structure structure,
      Graph successors,
      StrongComponents components,
      LaneType type,
      FillPattern fill) {
    Mdp mdp = structure.mdp();
    int[] order = fill.postorder();
    IntArrays.mergeSort(order, (a, b) -> components.of(a) - components.of(b));
    rows = Arrays.stream(order).map(structure::row).toArray();
    int[] position = new int[mdp.stateCount()];
    var earlier = new IntRBTreeSet[order.length];
    for (int at = 0; at < order.length; at++) {
      position[order[at]] = at;
      earlier[at] = new IntRBTreeSet();
    }
    int[] lastOfPanel = panels(fill, order);
    firstFactor = new int[order.length + 1];
    strides = new int[order.length + 1];
    slots = placeFactors(fill, order, lastOfPanel, type);
    int[] firstChoice = StochasticPolicy.firstChoices(structure);
    var moves = new LongArrayList();
    var shares = new DoubleArrayList();
    var backward = new LongArrayList();
    var onward = IntArrayList.of(END);
    var bounds = new IntArrayList();
    firstUpper = new int[order.length + 1];
    for (int at = 0; at < order.length; at++) {
      int state = order[at];
      int first = bounds.isEmpty() ? 0 : bounds.topInt();
      int entry = StochasticPolicy.entry(firstChoice[rows[at]]);
      int end = successors.degree(state) == 0 ? 0 : mdp.endChoice(state);
      for (int choice = mdp.firstChoice(state); choice < end; choice++, entry++) {
        for (int t = mdp.firstTransition(choice); t < mdp.endTransition(choice); t++) {
          int target = position[mdp.target(t)];
          if (target != at) {
            moves.add(LaneType.pack(type.address(target), type.address(entry)));
            shares.add(mdp.probability(t));
          }
          if (target < first) {
            earlier[at].add(target);
            open.set(bounds.size());
          }
        }
      }
      moves.add(END);
      shares.add(0);
      int done = -1;
      for (int target : earlier[at].toIntArray()) {
        int last = lastOfPanel[target];
        if (target < first || last < 0 || last >= at) {
          backward.add(LaneType.pack(type.address(target), target < first ? order.length : target));
        } else if (last != done) {
          // Columns that the row lacks or is done with hold 0.
          for (int back = PANEL - 1; back >= 0; back--) {
            long mark = back == PANEL - 1 ? IN_PANEL : 0;
            backward.add(LaneType.pack(type.address(last - back), last) | mark);
          }
          done = last;
        }
      }
      backward.add(END);
      firstUpper[at] = onward.size();
      fill.targets[state]
          .intStream()
          .map(next -> position[next])
          .sorted()
          .map(type::address)
          .forEach(onward::add);
      onward.add(END);
      for (int source : fill.sources[state].toIntArray()) {
        earlier[position[source]].add(at);
      }
      if (at + 1 == order.length || components.of(order[at + 1]) != components.of(state)) {
        bounds.add(at + 1);
      }
    }

    ends = bounds.toIntArray();
    transitions = moves.toLongArray();
    probabilities = shares.toDoubleArray();
    lower = backward.toLongArray();
    upper = onward.toIntArray();
    work = fill.work + 4L * (transitions.length + lower.length + upper.length);
  }

  /** By position, the last of its panel, or -1 if it is in none. */
  private static int[] panels(FillPattern fill, int[] order) {
    int[] lastOfPanel = new int[order.length];
    Arrays.fill(lastOfPanel, -1);
    for (int last = order.length - 1; last >= PANEL - 1; last--) {
      if (lastOfPanel[last] < 0 && fill.targets[order[last]].size() >= SHORTEST_IN_PANEL) {
        for (int at = last - 1; at > last - PANEL && nests(fill, order[at], order[at + 1]); at--) {
          lastOfPanel[at] = last;
          lastOfPanel[last] = last;
        }
      }
    }
    return lastOfPanel;
  }

  /** Returns the slots. A panel's first three columns are for moves within it. */
  private int placeFactors(FillPattern fill, int[] order, int[] lastOfPanel, LaneType type) {
    int taken = 1;
    for (int at = 0; at < order.length; at++) {
      int last = lastOfPanel[at];
      int columns = fill.targets[order[at]].size() + 1;
      strides[at] = type.address(last < 0 ? 1 : PANEL);
      firstFactor[at] =
          type.address(taken + (last < 0 ? 0 : (PANEL + 1) * (at - last + PANEL - 1)));
      taken += last < 0 ? columns : last == at ? PANEL * (PANEL - 1 + columns) : 0;
    }
    return taken;
  }

  private static boolean nests(FillPattern fill, int state, int next) {
    IntOpenHashSet own = fill.targets[state];
    return own.size() == fill.targets[next].size() + 1
        && own.contains(next)
        && own.containsAll(fill.targets[next]);
  }

  /**
   * A bound on what rounding adds to any probability. Each operation changes one row's moves by a
   * share e, and so every probability by at most a share 2e (O'Cinneide, 1993).
   */
  double rounding(LaneType type) {
    return Math.expm1(4 * type.roundoff() * (double) work);
  }
}
