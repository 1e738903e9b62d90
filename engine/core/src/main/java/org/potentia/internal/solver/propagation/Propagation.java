package org.potentia.internal.solver.propagation;

import java.util.List;
import java.util.Optional;
import org.potentia.internal.lanes.LaneType;
import org.potentia.internal.solver.Batch;
import org.potentia.internal.solver.Plan;
import org.potentia.internal.solver.Problem;
import org.potentia.internal.solver.Structure;
import org.potentia.internal.solver.graph.Graph;
import org.potentia.internal.solver.propagation.MoveList.SweepSegment;
import org.potentia.solver.Solver;

/**
 * Solves a deterministic model exactly, up to rounding, where every move on a cycle can be undone.
 * It is a label-correcting method, like Bellman and Ford's for shortest paths.
 *
 * <p>Some optimal policy then ends in a cycle of one or two states. Values start at that of the
 * best such cycle through each state, a lower bound, and backups raise them until none rises: by
 * whole sweeps while many do, and then from a work list of the states that rose.
 */
public final class Propagation implements Solver {
  /** Small models get several vectors a row, until a sweep has this much independent work. */
  private static final int LEAST_SLOTS = 128;

  /** Pushing from one slot costs about as much as this many backups in a sweep. */
  private static final int PUSH_COST = 4;

  /** How many batches follow one in which every turn is watched. */
  private static final int UNWATCHED_BATCHES = 15;

  @Override
  public String name() {
    return "propagation";
  }

  @Override
  public Optional<String> whyUnsupported(Problem problem) {
    Structure structure = problem.structure();
    if (!problem.mdp().isDeterministic()) {
      return Optional.of("it needs a deterministic model");
    }
    return structure.once("reversible", Boolean.class, () -> hasReversibleCycles(structure))
        ? Optional.empty()
        : Optional.of("it needs every move on a cycle to be reversible");
  }

  @Override
  public Plan plan(Problem problem) {
    Structure structure = problem.structure();
    LaneType type = problem.fastestType(roundings(problem));
    int parts = vectorsPerRow(problem, type);
    MoveTables tables =
        structure.once(
            List.of(type.address(1), parts),
            MoveTables.class,
            () -> new MoveTables(structure, type, parts));
    MoveKernel kernel = MoveKernel.of(type, problem.gamma());
    return new Plan(
        name(),
        problem,
        type,
        parts * type.lanes(),
        plan -> new PropagationBatch(plan, tables, kernel));
  }

  private static boolean hasReversibleCycles(Structure structure) {
    Graph graph = structure.successors();
    for (int state = 0; state < graph.nodes(); state++) {
      for (int k = 0; k < graph.degree(state); k++) {
        int next = graph.neighbour(state, k);
        if (!graph.hasEdge(next, state)
            && structure.components().of(next) == structure.components().of(state)) {
          return false;
        }
      }
    }
    return true;
  }

  /**
   * The values' error in units of the roundoff u. Rounding γ and the multiply-add each move a
   * backup by at most u/2, as their results lie in [0, 1]; the 0.01 covers products of errors. An
   * error in every backup adds up to 1/(1-γ) times as much. The reward term's two roundings are
   * relative to 1-γ, and so add 2 in all. A cycle's starting value adds 4, once: γ, its share, a
   * difference and a multiply-add. At γ = 1 a backup only copies.
   */
  private static double roundings(Problem problem) {
    double gamma = problem.gamma();
    return 6 + (gamma < 1 ? 1.01 / (1 - gamma) : 0);
  }

  private static int vectorsPerRow(Problem problem, LaneType type) {
    int widest = problem.ranked() ? Long.SIZE : Problem.WIDEST;
    int parts = 1;
    while (2 * parts * type.lanes() <= widest && parts * problem.mdp().stateCount() < LEAST_SLOTS) {
      parts *= 2;
    }
    return parts;
  }

  private static final class PropagationBatch extends Batch {
    private final MoveTables tables;
    private final MoveKernel kernel;
    private final long[] marks;
    private int[] risen;
    private int[] sources;
    private int batches;
    private int usualTurn;

    PropagationBatch(Plan plan, MoveTables tables, MoveKernel kernel) {
      super(plan);
      this.tables = tables;
      this.kernel = kernel;
      int longest = tables.returns.stream().mapToInt(pairs -> pairs.length).max().orElse(0);
      this.marks = new long[words(longest)];
      this.risen = new int[values.slots() + MoveTables.GROUP + 1];
      this.sources = risen.clone();
    }

    @Override
    public double findValues(int lanes, double tolerance) {
      if (tables.cycles.length == 0) {
        values.copyFrom(rewards);
      } else {
        values.clear();
        kernel.startFromCycles(tables.cycles, rewards, values);
      }
      // Watching for the end slows a sweep, so it starts at the turn at which an earlier batch
      // ended. The values reach the same fixed point, bit for bit, in any order of the backups.
      boolean learning = batches++ % (UNWATCHED_BATCHES + 1) == 0;
      int turn = 0;
      while (!settles(turn, learning || turn >= usualTurn)) {
        turn += 2;
      }
      usualTurn = learning ? turn : usualTurn;
      return roundings(problem) * plan.type().roundoff();
    }

    /**
     * No term is negative, and a value is a sum over a path and then a cycle. The weight of step t,
     * (1-γ)γ^t, is off by 16 roundoffs for each factor of γ and for 1/(1-γ); the backups add fewer.
     */
    @Override
    public double relativeBound() {
      double steps = values.rows() + 2 / (1 - problem.gamma());
      return 32 * steps * plan.type().roundoff();
    }

    /**
     * Sweeps there and back, which leaves unsatisfied only moves to states that rose on the way
     * back. Then pushes for as long as few slots rise, and returns whether none does.
     */
    private boolean settles(int turn, boolean watched) {
      sweeps++;
      sweep(turn % 4);
      if (!watched) {
        sweep(turn % 4 + 1);
        return false;
      }
      long[] back = tables.returns.get(turn % 4 / 2);
      kernel.sweepAndMark(back, rewards, values, marks);
      int count = listIfFew(back);
      while (count > 0 && isFew(count)) {
        count = push(count);
      }
      return count == 0;
    }

    private void sweep(int order) {
      List<SweepSegment> stretches = tables.sweeps.get(order);
      for (int i = 0; i < stretches.size(); i++) {
        kernel.sweep(stretches.get(i).pairs, rewards, values);
        if (stretches.get(i).strips.length > 0) {
          kernel.sweepStrips(stretches.get(i).strips, rewards, values);
        }
      }
    }

    /** How many words of marks a table of pairs this long takes. */
    private static int words(int length) {
      return Math.ceilDiv(length / MoveList.PAIR * 2, Long.SIZE);
    }

    private boolean isFew(int count) {
      return count < risen.length / PUSH_COST;
    }

    /** Counts the entries that rose, and puts their addresses in {@link #risen} if they are few. */
    private int listIfFew(long[] moves) {
      int words = words(moves.length);

      int count = 0;
      for (int word = 0; word < words; word++) {
        count += Long.bitCount(marks[word]);
      }
      for (int word = 0, listed = 0; isFew(count) && listed < count; word++) {
        for (long rest = marks[word]; rest != 0; rest &= rest - 1) {
          int mark = Long.SIZE * word + 63 - Long.numberOfTrailingZeros(rest);
          risen[listed++] = MoveList.slot(moves, mark);
        }
      }
      return count;
    }

    private int push(int count) {
      sweeps += (double) count / risen.length;
      int[] spare = sources;
      sources = risen;
      risen = spare;
      return kernel.push(tables, sources, count, rewards, values, risen);
    }
  }
}
