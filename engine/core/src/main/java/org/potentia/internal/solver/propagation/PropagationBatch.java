package org.potentia.internal.solver.propagation;

import java.util.List;
import org.potentia.internal.lanes.LaneArray;
import org.potentia.internal.lanes.LaneType;
import org.potentia.internal.solver.Batch;
import org.potentia.internal.solver.Plan;
import org.potentia.internal.solver.propagation.MoveList.SweepSegment;

/**
 * Values start at that of the best cycle of one or two states through each state, and backups raise
 * them until none rises: by whole sweeps while many do, and then from a work list of the states
 * that rose. A <em>turn</em> is a sweep there and back.
 */
sealed class PropagationBatch extends Batch permits LongCycleBatch, MeanCycleBatch {
  /** Pushing from one slot costs about as much as this many backups in a sweep. */
  private static final int PUSH_COST = 8;

  /** So many slots of a sweep are followed to the end together, while their rows are cached. */
  private static final int NEARBY = 1024;

  /**
   * For each slot, in a turn. Unchecked, the work list would follow a rising cycle lap after lap.
   */
  private static final double MOST_PUSHES = 0.5;

  /** Where nearly all moves go one way, a sweep follows a rise faster than the work list does. */
  private static final double FEW_PUSHES = 1.0 / 64;

  /** How many batches follow one in which every turn is watched. */
  private static final int UNWATCHED_BATCHES = 15;

  private final MoveTables tables;
  private final MoveKernel kernel;
  private final long[] marks;
  private final int[] marked;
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
    this.marked = new int[risen.length / PUSH_COST];
  }

  /**
   * The values' error from rounding, counted in roundoffs u. Rounding γ and the multiply-add each
   * move a backup by at most u/2, as their results lie in [0, 1]; the 0.01 covers products of
   * errors. An error in every backup adds up to 1/(1-γ) times as much. The reward term's two
   * roundings are relative to 1-γ, and so add 2 in all. A cycle's starting value adds 4, once: γ,
   * its share, a difference and a multiply-add. At γ = 1 a backup only copies.
   */
  static double rounding(double gamma, LaneType type) {
    return (6 + (gamma < 1 ? 1.01 / (1 - gamma) : 0)) * type.roundoff();
  }

  @Override
  public double findValues(int lanes, double tolerance) {
    startFromCycles(values);
    // Watching for the end slows a sweep, so it starts at the turn at which an earlier batch
    // ended. The values reach the same fixed point, bit for bit, in any order of the backups.
    boolean learning = batches++ % (UNWATCHED_BATCHES + 1) == 0;
    int turn = 0;
    while (!settles(turn, learning || turn >= usualTurn, Double.POSITIVE_INFINITY)) {
      turn++;
    }
    usualTurn = learning ? turn : usualTurn;
    return rounding(problem.gamma(), plan.type());
  }

  /**
   * No term is negative, and a value is a sum over a path and then a cycle. The weight of step t,
   * (1-γ)γ^t, is off by 16 roundoffs for each factor of γ and for 1/(1-γ); backups and walks add
   * fewer.
   */
  @Override
  public double relativeBound() {
    double steps = values.rows() + 2 / (1 - problem.gamma());
    return 32 * steps * plan.type().roundoff();
  }

  /** Gives one state of each known cycle that cycle's value, if it has no better. Others get 0. */
  void startFromCycles(LaneArray target) {
    if (tables.allStay) {
      target.copyFrom(rewards);
    } else {
      target.clear();
      kernel.startFromCycles(tables.cycles, rewards, target);
    }
  }

  /**
   * Sweeps there and back, which leaves unsatisfied only moves to states that rose on the way back.
   * Then pushes for as long as few slots rise, and returns whether none does.
   *
   * @param mostPushes about how many pushes to allow for each slot
   */
  final boolean settles(int turn, boolean watched, double mostPushes) {
    sweeps++;
    sweep(turn % 2 * 2);
    if (!watched) {
      sweep(turn % 2 * 2 + 1);
      return false;
    }
    long[] back = tables.returns.get(turn % 2);
    kernel.sweepAndMark(back, rewards, values, marks);
    int count = listIfFew(back);
    if (!isFew(count)) {
      return false;
    }
    double left = mostPushes * risen.length;
    for (int from = 0; from < count; from += NEARBY) {
      int open = Math.min(NEARBY, count - from);
      System.arraycopy(marked, from, risen, 0, open);
      for (; open > 0; open = push(open)) {
        if (!isFew(open) || left <= 0) {
          return false;
        }
        left -= open;
      }
    }
    return true;
  }

  /** A watched turn where values may go on rising round a long cycle. */
  final boolean settlesOnCycles(int turn) {
    // The first order may take nearly every move on its way there, as along a ring.
    boolean oneWay = tables.returns.getFirst().length < FEW_PUSHES * values.slots();
    return oneWay ? settles(0, true, FEW_PUSHES) : settles(turn, true, MOST_PUSHES);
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

  /** Counts the entries that rose, and puts their addresses in {@link #marked} if they are few. */
  private int listIfFew(long[] moves) {
    int words = words(moves.length);

    int count = 0;
    for (int word = 0; word < words; word++) {
      count += Long.bitCount(marks[word]);
    }
    for (int word = 0, listed = 0; isFew(count) && listed < count; word++) {
      for (long rest = marks[word]; rest != 0; rest &= rest - 1) {
        int mark = Long.SIZE * word + 63 - Long.numberOfTrailingZeros(rest);
        marked[listed++] = MoveList.slot(moves, mark);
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
