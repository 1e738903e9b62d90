package org.potentia.internal.solver.limit.gain;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import java.util.Arrays;
import java.util.Optional;
import org.potentia.internal.solver.Structure;
import org.potentia.internal.solver.graph.FillPattern;
import org.potentia.internal.solver.graph.Graph;
import org.potentia.internal.solver.graph.StrongComponents;
import org.potentia.model.Mdp;

/**
 * A quotient MDP's options, and a pattern of LU factors that has room for every policy's. So lanes
 * with different policies can be eliminated together.
 *
 * <p>The nodes that have exits are numbered by their position in the order of elimination. Three
 * more columns follow theirs: the chance of having stopped, its pay, and the time on the way.
 */
final class EliminationPattern {
  static final int EXTRA_COLUMNS = 3;

  /** Half of these are kept, in 32 MB for each thread. */
  private static final int MAX_ENTRIES = 1 << 20;

  /** The multiply-adds that an elimination may take for each of the model's transitions. */
  private static final long MAX_WORK = 128;

  final int[] rowOfPosition;
  final int[] firstOption;
  final IntArrayList firstTerm = IntArrayList.of(0);

  /** By term, the row that it leads to. Stopping is an option that leads to its own row. */
  final IntArrayList targets = new IntArrayList();

  /** By term, its target's position, or the count of positions if the run stops there. */
  final IntArrayList columns = new IntArrayList();

  /** By term, its probability given that the option leaves the node. */
  final DoubleArrayList weights = new DoubleArrayList();

  /** The earlier columns of each position's row, ascending, and where each row starts. */
  final IntArrayList lower = new IntArrayList();

  final int[] firstLower;

  /** The later columns of each position's row, ending in the extra ones. */
  final IntArrayList upper = new IntArrayList();

  final int[] firstUpper;

  /** The multiply-adds of one elimination. */
  final double work;

  /** The pattern, unless its factors would be too large. */
  static Optional<EliminationPattern> of(Structure structure, QuotientSolver.Tools tools) {
    Mdp mdp = structure.mdp();
    int[] rows =
        Arrays.stream(tools.nodes.rows()).filter(r -> !listed(tools.exits, r).isEmpty()).toArray();
    if (rows.length > MAX_ENTRIES / 16) {
      return Optional.empty();
    }
    // Moves count in both directions, which makes the two factors' patterns alike.
    var neighbours = new IntOpenHashSet[mdp.stateCount()];
    Arrays.stream(rows).forEach(row -> neighbours[row] = new IntOpenHashSet(4));
    for (int row : rows) {
      for (int choice : listed(tools.exits, row)) {
        for (int t = mdp.firstTransition(choice); t < mdp.endTransition(choice); t++) {
          int target = tools.nodeOfRow[structure.row(mdp.target(t))];
          if (neighbours[target] != null) {
            neighbours[row].add(target);
            neighbours[target].add(row);
          }
        }
      }
    }
    Graph graph =
        Graph.of(
            neighbours.length,
            (list, row) -> {
              if (neighbours[row] != null) {
                list.addAll(neighbours[row]);
              }
            });
    long mostWork = MAX_WORK * mdp.transitionCount();
    return FillPattern.of(graph, new StrongComponents(graph), rows, mostWork, MAX_ENTRIES)
        .map(fill -> new EliminationPattern(structure, tools, fill));
  }

  private EliminationPattern(Structure structure, QuotientSolver.Tools tools, FillPattern fill) {
    int[] stateOfRow = structure.stateOfRow();
    rowOfPosition = fill.postorder();
    int size = rowOfPosition.length;
    int[] positionOfRow = new int[stateOfRow.length];
    Arrays.fill(positionOfRow, size);
    var earlier = new IntArrayList[size];
    for (int position = 0; position < size; position++) {
      positionOfRow[rowOfPosition[position]] = position;
      earlier[position] = new IntArrayList();
    }
    firstOption = new int[size + 1];
    firstLower = new int[size + 1];
    firstUpper = new int[size + 1];
    for (int position = 0; position < size; position++) {
      int row = rowOfPosition[position];
      if (!tools.components.isTransient(stateOfRow[row])) {
        addTerm(row, size, 1);
        firstTerm.add(targets.size());
      }
      for (int choice : listed(tools.exits, row)) {
        addExit(structure, choice, row, tools.nodeOfRow, positionOfRow);
      }
      for (int later :
          fill.targets[row].intStream().map(r -> positionOfRow[r]).sorted().toArray()) {
        upper.add(later);
        earlier[later].add(position);
      }
      upper.addAll(IntArrayList.of(size, size + 1, size + 2));
      lower.addAll(earlier[position]);
      firstOption[position + 1] = firstTerm.size() - 1;
      firstLower[position + 1] = lower.size();
      firstUpper[position + 1] = upper.size();
    }
    work = fill.work + 2.0 * EXTRA_COLUMNS * upper.size() + targets.size();
  }

  /** The sweeps that take about as long as an elimination. */
  double sweeps() {
    return work / targets.size();
  }

  private static IntArrayList listed(Graph.Neighbours exits, int row) {
    var list = new IntArrayList();
    exits.addTo(list, row);
    return list;
  }

  private void addExit(
      Structure structure, int choice, int row, int[] nodeOfRow, int[] positionOfRow) {
    Mdp mdp = structure.mdp();
    double leaving = 0;
    for (int t = mdp.firstTransition(choice); t < mdp.endTransition(choice); t++) {
      int target = nodeOfRow[structure.row(mdp.target(t))];
      if (target != row) {
        addTerm(target, positionOfRow[target], mdp.probability(t));
        leaving += mdp.probability(t);
      }
    }
    for (int term = firstTerm.topInt(); term < weights.size(); term++) {
      weights.set(term, weights.getDouble(term) / leaving);
    }
    firstTerm.add(targets.size());
  }

  private void addTerm(int target, int column, double weight) {
    targets.add(target);
    columns.add(column);
    weights.add(weight);
  }
}
