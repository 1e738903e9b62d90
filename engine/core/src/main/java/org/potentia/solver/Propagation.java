package org.potentia.solver;

import java.util.Optional;
import org.potentia.lanes.LaneType;

/**
 * Solves a deterministic model exactly, up to rounding, where every move on a cycle can be undone.
 *
 * <p>Some optimal policy then ends in a cycle of one or two states. Values start at the best such
 * cycle through each state, and spread outward until none rises: by whole sweeps while many do, and
 * then from just those states that rose.
 */
final class Propagation implements Solver {
  /** Small models get several vectors a row, until a sweep has this much independent work. */
  private static final int LEAST_SLOTS = Integer.getInteger("slots", 128);

  /** Pushing from one slot costs about as much as this many backups in a sweep. */
  private static final double PUSH_COST = Double.parseDouble(System.getProperty("push", "5"));

  @Override
  public String name() {
    return "propagation";
  }

  @Override
  public Optional<String> obstacle(Problem problem) {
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
        structure.once(parts, MoveTables.class, () -> new MoveTables(structure, parts));
    MoveKernel kernel = type.kernel(MoveKernel.class, problem.gamma());
    return new Plan(
        name(), problem, type, parts * type.lanes(), plan -> new Spreading(plan, tables, kernel));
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
   * A backup is off by at most one roundoff for each of the discount and the multiply-add, whose
   * results lie in [0, 1] and so round by half the relative bound. The start adds a few more. At γ
   * = 1 a backup only copies.
   */
  private static double roundings(Problem problem) {
    double gamma = problem.gamma();
    return 6 + (gamma < 1 ? 1.01 / (1 - gamma) : 0);
  }

  private static int vectorsPerRow(Problem problem, LaneType type) {
    int widest = problem.ranking() == Problem.Ranking.NONE ? Problem.WIDEST : Long.SIZE;
    int parts = 1;
    while (2 * parts * type.lanes() <= widest && parts * problem.mdp().stateCount() < LEAST_SLOTS) {
      parts *= 2;
    }
    return parts;
  }

  private static final class Spreading extends Batch {
    private final MoveTables tables;
    private final MoveKernel kernel;
    private int[] risen;
    private int[] sources;

    Spreading(Plan plan, MoveTables tables, MoveKernel kernel) {
      super(plan);
      this.tables = tables;
      this.kernel = kernel;
      this.risen = new int[tables.lengthwise.length / MoveTables.ENTRY + 1];
      this.sources = risen.clone();
    }

    @Override
    double findValues(int lanes, double tolerance) {
      if (tables.partners.length == 0) {
        values.copyFrom(rewards);
      } else {
        values.clear();
        kernel.startFromCycles(tables.partners, rewards, values);
      }
      int turn = 0;
      for (int count = sweep(turn++); count > 0; ) {
        count = count * PUSH_COST < risen.length ? push(count) : sweep(turn++);
      }
      return roundings(problem) * plan.type().roundoff();
    }

    private int sweep(int turn) {
      sweeps++;
      int[] entries = (turn & 2) == 0 ? tables.lengthwise : tables.crosswise;
      return kernel.sweep(entries, (turn & 1) == 0, rewards, values, risen);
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
