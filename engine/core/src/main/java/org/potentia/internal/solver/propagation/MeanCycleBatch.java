package org.potentia.internal.solver.propagation;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import org.potentia.internal.lanes.LaneArray;
import org.potentia.internal.lanes.LaneType;
import org.potentia.internal.solver.Plan;
import org.potentia.internal.solver.Structure;
import org.potentia.internal.solver.graph.Graph;
import org.potentia.internal.solver.graph.StrongComponents;
import org.potentia.internal.solver.policy.CycleValue;

/**
 * Propagation at γ = 1 where optimal cycles may be long. A state's gain is the best mean reward of
 * a cycle that it can reach, so this finds each component's maximum mean cycle, as in Howard's
 * iteration with Bellman-Ford passes between its steps.
 *
 * <p>Each step is charged the best mean so far. Potentials start at 0 and rise along the moves
 * within components. If they settle, no cycle has a positive net sum, which proves the means. If
 * they do not, {@link GreedyWalks} from where they rose close a better cycle.
 */
final class MeanCycleBatch extends PropagationBatch {
  /** Added to the charge, in roundoffs, so that the best cycle's own net sum is negative. */
  private static final int MARGIN = 8;

  /** While walks find better cycles, more turns than these between them are wasted. */
  private static final int WAIT_AFTER_FIND = 2;

  /** Potentials that rose above this under a lower charge mislead more than they help. */
  private static final int STALE_POTENTIAL = 8;

  private final Components components;
  private final PotentialKernel kernel;

  /** Its rewards are the net ones, and its values the potentials. */
  private final PropagationBatch paths;

  private final GreedyWalks walks;
  private final LaneArray scratch;

  /** A row, the lane and the mean of each cycle that was the best when the batch found it. */
  private final IntArrayList foundRows = new IntArrayList();

  private final IntArrayList foundLanes = new IntArrayList();
  private final DoubleArrayList foundMeans = new DoubleArrayList();

  /** The strongly connected components, without the moves between them. */
  static final class Components {
    final Graph moves;
    final GreedyWalks.Successors successors;

    /** By row, the row that stands for its component. */
    final int[] heads;

    /** No shortest path within a component is longer, and so no settled potential is higher. */
    final int diameter;

    static Components of(Structure structure) {
      return structure.once(Components.class, Components.class, () -> new Components(structure));
    }

    private Components(Structure structure) {
      StrongComponents strong = structure.components();
      moves = structure.successors().filtered((tail, head) -> strong.of(tail) == strong.of(head));
      successors = new GreedyWalks.Successors(structure, moves, _ -> false);
      int[] roots = new int[strong.count()];
      for (int state = 0; state < moves.nodes(); state++) {
        roots[strong.of(state)] = state;
      }
      heads =
          Arrays.stream(structure.stateOfRow())
              .map(state -> structure.row(roots[strong.of(state)]))
              .toArray();
      diameter = moves.depthFrom(roots) + moves.reversed().depthFrom(roots);
    }
  }

  MeanCycleBatch(Plan plan, MoveTables tables, MoveTables within) {
    super(plan, tables, MoveKernel.of(plan.type(), 1, 1));
    components = Components.of(problem.structure());
    kernel = PotentialKernel.of(plan.type());
    // Without a discount a backup adds the whole reward. It rounds down, as long cycles need.
    MoveKernel sums = MoveKernel.of(plan.type(), 0, 1 - 2 * plan.type().roundoff());
    paths = new PropagationBatch(plan, within, sums);
    walks = new GreedyWalks(components.successors, sums, paths.values(), this::adopt);
    scratch = new LaneArray(plan.type(), 1, plan.width());
  }

  /**
   * The gains' error, given the largest potential. Settled potentials lose at most three roundoffs
   * of their size in a step, which a cycle's mean may hide; so may the margin, and the net reward's
   * two roundings. A cycle's mean is a sum in doubles of at most so many rewards.
   */
  static double rounding(double largest, int states, LaneType type) {
    return (3.01 * (largest + 1) + MARGIN + 4) * type.roundoff() + states * 0x1p-53;
  }

  @Override
  public double findValues(int lanes, double tolerance) {
    foundRows.clear();
    foundLanes.clear();
    foundMeans.clear();
    super.findValues(lanes, tolerance);
    double largest = search();
    if (largest > components.diameter + 1) {
      largest = search(); // Potentials that rose under too low a charge would blunt the proof.
    }
    for (int turn = 0; !foundRows.isEmpty() && !settles(turn, true, Double.POSITIVE_INFINITY); ) {
      turn++;
    }
    return rounding(largest, values.rows(), plan.type());
  }

  @Override
  void startFromCycles(LaneArray target) {
    super.startFromCycles(target);
    for (int i = 0; i < foundRows.size(); i++) {
      target.set(foundRows.getInt(i), foundLanes.getInt(i), foundMeans.getDouble(i));
    }
  }

  /**
   * Raises the gains until the potentials settle, and returns the largest of those. It ends, since
   * a potential that rises after as many turns as there are states has a greedy path to a better
   * cycle.
   */
  private double search() {
    double before = paths.sweeps();
    paths.values().clear();
    walks.restart();
    charge();
    for (int turn = 0, nextWalks = 0; ; turn++) {
      if (turn == nextWalks) {
        walks.watch();
      }
      if (paths.settlesOnCycles(turn)) {
        sweeps += paths.sweeps() - before;
        return kernel.largest(paths.values(), scratch);
      }
      if (turn == nextWalks) {
        int known = foundRows.size();
        int wait = walks.round();
        nextWalks += foundRows.size() > known ? Math.min(wait, WAIT_AFTER_FIND) : wait;
        if (foundRows.size() > known) {
          charge();
          if (kernel.largest(paths.values(), scratch) > STALE_POTENTIAL) {
            paths.values().clear();
          }
        }
      }
    }
  }

  private void charge() {
    double margin = MARGIN * plan.type().roundoff();
    kernel.charge(components.heads, rewards, values, margin, paths.rewards());
  }

  private boolean adopt(int lane, int[] path, int entry, int end) {
    double mean = CycleValue.of(rewards, lane, 1, path, entry, end);
    int head = components.heads[path[entry]];
    if (mean <= values.get(head, lane) + 2 * plan.type().roundoff()) {
      return false;
    }
    values.set(head, lane, mean);
    foundRows.add(path[entry]);
    foundLanes.add(lane);
    foundMeans.add(mean);
    return true;
  }
}
