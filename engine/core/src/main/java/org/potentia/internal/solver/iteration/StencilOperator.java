package org.potentia.internal.solver.iteration;

import static org.potentia.internal.solver.iteration.Stencils.NEIGHBOURS;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.lanes.LaneArray;
import org.potentia.internal.lanes.LaneType;
import org.potentia.internal.solver.Problem;
import org.potentia.internal.solver.Structure;
import org.potentia.internal.solver.graph.Graph;
import org.potentia.internal.solver.graph.StateOrder;
import org.potentia.internal.solver.iteration.RedBlackSweep.Tables;
import org.potentia.internal.solver.iteration.Stencils.Stencil;

/**
 * The Bellman backup of a grid with slip ({@link Stencils}), as a five-point stencil. Actions
 * differ only in the neighbour that gets the extra probability, so the maximum over actions needs
 * just the sum and the maximum of the neighbours' values:
 *
 * <pre>  t = r + spread × sum;   W = max(stay × t, move × (t + aim × maximum))</pre>
 *
 * <p>The factors {@code stay} and {@code move} solve for the self-loop.
 */
final class StencilOperator implements BellmanOperator {
  /** Where a weight lies in its stencil's set. */
  static final int SPREAD = 0;

  static final int AIM = 1;
  static final int MOVE = 2;
  static final int STAY = 3;
  static final int WEIGHTS = 4;

  /**
   * A row's entry packs its address and its run, then its neighbours' addresses, in ascending
   * order. A run is a stencil's number in its low bits, and above them how many entries from here
   * have that stencil.
   */
  static final int ENTRY = 3;

  static final int SHAPE_MASK = (1 << Stencils.BITS) - 1;

  private final Structure structure;
  private final Stencils stencils;
  private final double gamma;

  StencilOperator(Problem problem) {
    structure = problem.structure();
    stencils = Stencils.of(structure);
    gamma = problem.gamma();
  }

  static boolean fits(Structure structure) {
    return !Stencils.of(structure).distinct.isEmpty();
  }

  @Override
  public double error(LaneType type) {
    // No term is negative, so relative errors add along the longest chain: 2 for the sum, 2 for
    // spread and its multiply-add, 1 for adding the aim, and 2 for move and its product. The 0.01
    // covers products of errors. Each of five probabilities may be SLACK from the stencil's, and
    // 3 × SLACK = 12 × 2^-53 covers the 9 roundings that form spread and move in doubles.
    return 7.01 * type.roundoff() + 8 * Stencils.SLACK;
  }

  @Override
  public int vectorsPerRow() {
    return 1;
  }

  @Override
  public Function<int[], BackupKernel> kernels(LaneType type) {
    SlipKernel kernel = kernel(type);
    return order -> {
      List<Object> key = List.of(order, type.address(1));
      long[] entries = structure.once(key, long[].class, () -> entries(type, order));
      return (from, to, rewards, in, out, residuals) ->
          kernel.sweep(entries, from, to, rewards, in, out, residuals);
    };
  }

  @Override
  public @Nullable RedBlackSweep redBlack(LaneType type) {
    StateOrder layout = structure.layout();
    if (structure.mdp().isDeterministic()
        || !structure.once("chequerboard", Boolean.class, layout::isBipartite)) {
      return null;
    }
    int slotBytes = type.address(1);
    Tables tables =
        structure.once(
            List.of(Tables.class, slotBytes),
            Tables.class,
            () -> new Tables(layout, stencils, slotBytes, order -> entries(type, order)));
    return new RedBlackSweep(kernel(type), tables);
  }

  private SlipKernel kernel(LaneType type) {
    var weights = new LaneArray(type, WEIGHTS * stencils.distinct.size(), type.lanes());
    double share = 1 - gamma;
    for (int i = 0; i < stencils.distinct.size(); i++) {
      Stencil stencil = stencils.distinct.get(i);
      // 1 - γ × (the probability of staying), written so that nothing cancels.
      double leave = share + gamma * stencil.degree() * stencil.slip();
      for (int lane = 0; lane < type.lanes(); lane++) {
        weights.set(WEIGHTS * i + SPREAD, lane, gamma * stencil.slip() / share);
        weights.set(WEIGHTS * i + AIM, lane, gamma * stencil.aim() / share);
        weights.set(WEIGHTS * i + MOVE, lane, share / (leave + gamma * stencil.aim()));
        weights.set(WEIGHTS * i + STAY, lane, stencil.canStay() ? share / leave : 0);
      }
    }
    return SlipKernel.of(type, weights);
  }

  private long[] entries(LaneType type, int[] order) {
    Graph graph = structure.successors();
    long[] entries = new long[ENTRY * order.length];
    int[] near = new int[NEIGHBOURS];
    int run = 0;
    for (int i = order.length - 1; i >= 0; i--) {
      int state = structure.stateOfRow()[order[i]];
      int shape = stencils.ofRow(order[i]);
      run = ((run & SHAPE_MASK) == shape ? run : shape) + (1 << Stencils.BITS);
      for (int k = 0; k < NEIGHBOURS; k++) {
        // The spare row of zeros adds nothing to a sum or a maximum.
        near[k] =
            k < graph.degree(state) ? structure.row(graph.neighbour(state, k)) : graph.nodes();
      }
      IntArrays.unstableSort(near);
      entries[ENTRY * i] = LaneType.pack(type.address(order[i]), run);
      entries[ENTRY * i + 1] = LaneType.pack(type.address(near[0]), type.address(near[1]));
      entries[ENTRY * i + 2] = LaneType.pack(type.address(near[2]), type.address(near[3]));
    }
    return entries;
  }
}
