package org.potentia.internal.solver.graph;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.potentia.model.Mdp;

/**
 * A model's transitions as kernels take them, whatever the discount. A row has a <em>stencil</em>:
 * its choices' probabilities, with the other rows that it can move to, its <em>targets</em>,
 * numbered from 0. Rows that look alike share a stencil, as all cells within a grid do.
 *
 * <p>A stencil is a list of sums, each its terms and then an end mark. A term is a target's number
 * in {@link #codes} and a probability in {@link #weights}. At {@link #END_OF_CHOICE} the weight is
 * the choice's probability of leaving the row, so that a kernel can solve for its self-loop. A sum
 * that ends in {@link #END_OF_SHARED} is part of every later choice, as a slip is.
 */
public final class RowTable {
  public static final int END_OF_CHOICE = -1;
  public static final int END_OF_SHARED = -2;

  /** How far a probability may be moved to equal an earlier one: rescaling a row parts them. */
  private static final int ULPS = 2;

  /** Where so many things have been seen, few repeat, and no more are remembered. */
  private static final int MOST_KNOWN = 1 << 12;

  public final int[] stencilOfRow;

  /** Where each row starts in {@link #entries}, then their number. */
  public final int[] firstEntry;

  /** Each row's copy of its stencil's codes, with the targets' rows in place of their numbers. */
  public final int[] entries;

  /** Where each stencil starts in {@link #codes} and {@link #weights}, then their length. */
  public final int[] firstCode;

  public final int[] codes;
  public final double[] weights;

  /** How far any probability was moved, relatively. */
  public final double slack;

  /** Makes the table of all of a model's choices, with its states in this order. */
  public RowTable(Mdp mdp, StateOrder layout) {
    this(mdp, layout, false);
  }

  /** Likewise, but a self-loop may be a term like any other, and not be solved for. */
  public RowTable(Mdp mdp, StateOrder layout, boolean keepsLoops) {
    int rows = mdp.stateCount();
    var builder = new Builder(mdp, layout.rowOfState, keepsLoops);
    stencilOfRow = new int[rows];
    firstEntry = new int[rows + 1];
    for (int row = 0; row < rows; row++) {
      stencilOfRow[row] = builder.addRow(layout.stateOfRow[row]);
      firstEntry[row + 1] = builder.entries.size();
    }
    entries = builder.entries.toIntArray();
    firstCode = builder.firstCode.toIntArray();
    codes = builder.codes.toIntArray();
    weights = builder.weights.toDoubleArray();
    slack = builder.moved ? ULPS * 0x1p-52 : 0;
  }

  public int stencils() {
    return firstCode.length - 1;
  }

  public int length(int row) {
    return firstEntry[row + 1] - firstEntry[row];
  }

  /** A target's row, or an end mark, which is negative. */
  public int entry(int row, int place) {
    return entries[firstEntry[row] + place];
  }

  private static final class Builder {
    final IntArrayList entries = new IntArrayList();
    final IntArrayList firstCode = IntArrayList.of(0);
    final IntArrayList codes = new IntArrayList();
    final DoubleArrayList weights = new DoubleArrayList();
    boolean moved;

    private final Mdp mdp;
    private final int[] rowOfState;
    private final boolean keepsLoops;

    /** The targets of the row in hand, ascending, and by row its place among them. */
    private final IntArrayList near = new IntArrayList();

    private final int[] place;

    /** The row in hand as the model gives it, which is quicker to look up than to arrange. */
    private final LongArrayList given = new LongArrayList();

    /** By what was given: the stencil, and then the place of each of its targets. */
    private final Map<LongList, int[]> knownRows = new HashMap<>();

    private final Map<List<Object>, Integer> knownStencils = new HashMap<>();
    private final LongOpenHashSet knownProbabilities = new LongOpenHashSet();

    Builder(Mdp mdp, int[] rowOfState, boolean keepsLoops) {
      this.keepsLoops = keepsLoops;
      this.mdp = mdp;
      this.rowOfState = rowOfState;
      place = new int[rowOfState.length];
    }

    /** Adds the state's entries, and returns its stencil. */
    int addRow(int state) {
      listTargets(state);
      given.clear();
      for (int choice = mdp.firstChoice(state); choice < mdp.endChoice(state); choice++) {
        for (int t = mdp.firstTransition(choice); t < mdp.endTransition(choice); t++) {
          given.add(isLoop(t, state) ? Long.MAX_VALUE : place[rowOfState[mdp.target(t)]]);
          given.add(Double.doubleToRawLongBits(mdp.probability(t)));
        }
        given.add(END_OF_CHOICE);
      }
      int[] found = knownRows.get(given);
      if (found == null) {
        found = arrange(state);
        if (knownRows.size() < MOST_KNOWN) {
          knownRows.put(given.clone(), found);
        }
      }
      for (int at = firstCode.getInt(found[0]); at < firstCode.getInt(found[0] + 1); at++) {
        int code = codes.getInt(at);
        entries.add(code < 0 ? code : near.getInt(found[1 + code]));
      }
      return found[0];
    }

    private boolean isLoop(int transition, int state) {
      return !keepsLoops && mdp.target(transition) == state;
    }

    private void listTargets(int state) {
      near.clear();
      int end = mdp.endTransition(mdp.endChoice(state) - 1);
      for (int t = mdp.firstTransition(mdp.firstChoice(state)); t < end; t++) {
        int row = rowOfState[mdp.target(t)];
        boolean listed = place[row] < near.size() && near.getInt(place[row]) == row;
        if (!isLoop(t, state) && !listed) {
          place[row] = near.size();
          near.add(row);
        }
      }
      Arrays.sort(near.elements(), 0, near.size());
      for (int i = 0; i < near.size(); i++) {
        place[near.getInt(i)] = i;
      }
    }

    private int[] arrange(int state) {
      var stencil = new StencilBuilder(near.size());
      for (int choice = mdp.firstChoice(state); choice < mdp.endChoice(state); choice++) {
        boolean loops = false;
        for (int t = mdp.firstTransition(choice); t < mdp.endTransition(choice); t++) {
          if (isLoop(t, state)) {
            loops = true;
          } else {
            stencil.addTerm(place[rowOfState[mdp.target(t)]], snapped(mdp.probability(t)));
          }
        }
        stencil.endChoice(loops);
      }
      stencil.build();
      List<Object> key = List.of(stencil.codes, stencil.weights);
      Integer number = knownStencils.get(key);
      if (number == null) {
        number = firstCode.size() - 1;
        codes.addAll(stencil.codes);
        weights.addAll(stencil.weights);
        firstCode.add(codes.size());
        if (knownStencils.size() < MOST_KNOWN) {
          knownStencils.put(key, number);
        }
      }
      stencil.numbered.add(0, (int) number);
      return stencil.numbered.toIntArray();
    }

    private double snapped(double probability) {
      long bits = Double.doubleToRawLongBits(probability);
      if (probability == 1 || knownProbabilities.contains(bits)) {
        return probability;
      }
      for (long other = bits - ULPS; other <= bits + ULPS; other++) {
        if (knownProbabilities.contains(other)) {
          moved = true;
          return Double.longBitsToDouble(other);
        }
      }
      if (knownProbabilities.size() < MOST_KNOWN) {
        knownProbabilities.add(bits);
      }
      return probability;
    }
  }
}
