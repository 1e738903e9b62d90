package org.potentia.internal.solver.propagation;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.potentia.internal.lanes.LaneType;
import org.potentia.internal.solver.Batch;
import org.potentia.internal.solver.Plan;
import org.potentia.internal.solver.Problem;
import org.potentia.internal.solver.Structure;
import org.potentia.internal.solver.propagation.GreedyWalks.Successors;
import org.potentia.internal.solver.propagation.MeanCycleBatch.Components;
import org.potentia.solver.Solver;

/**
 * Solves a deterministic model exactly, up to rounding. It is a label-correcting method, like
 * Bellman and Ford's for shortest paths: values start at what some policy attains, and rise until
 * no backup raises any. The model's {@link Cycles} decide whether backups alone get there.
 */
public final class Propagation implements Solver {
  /** Small models get several vectors a row, until a sweep has this much independent work. */
  private static final int LEAST_SLOTS = 128;

  /** In narrower wavefronts each backup waits for the last, and a second vector is nearly free. */
  private static final int LEAST_BREADTH = 5;

  /** Several times what policy iteration costs on a deterministic model, at any discount. */
  private static final int MOST_TURNS = 4000;

  private final int mostTurns;

  public Propagation() {
    this(MOST_TURNS);
  }

  /** Leaves a batch with long cycles to policy iteration after so many turns. */
  Propagation(int mostTurns) {
    this.mostTurns = mostTurns;
  }

  @Override
  public String name() {
    return "propagation";
  }

  @Override
  public Optional<String> whyUnsupported(Problem problem) {
    return problem.mdp().isDeterministic()
        ? Optional.empty()
        : Optional.of("it needs a deterministic model");
  }

  @Override
  public Plan plan(Problem problem) {
    LaneType type = problem.fastestType(each -> rounding(problem, each));
    int parts = vectorsPerRow(problem, type);
    return new Plan(name(), problem, type, parts * type.lanes(), batches(problem, type, parts));
  }

  private static double rounding(Problem problem, LaneType type) {
    if (!hasLongCycles(problem)) {
      return PropagationBatch.rounding(problem.gamma(), type);
    }
    return problem.gamma() < 1
        ? LongCycleBatch.rounding(problem.gamma(), type)
        : MeanCycleBatch.rounding(
            Components.of(problem.structure()).diameter + 1, problem.mdp().stateCount(), type);
  }

  private Function<Plan, Batch> batches(Problem problem, LaneType type, int parts) {
    Structure structure = problem.structure();
    double gamma = problem.gamma();
    MoveTables tables = tables(structure, type, parts);
    if (!hasLongCycles(problem)) {
      return plan -> new PropagationBatch(plan, tables, MoveKernel.of(type, gamma, gamma));
    }
    if (gamma == 1) {
      var within = new MoveTables(structure, Components.of(structure).moves, type, parts);
      return plan -> new MeanCycleBatch(plan, tables, within);
    }
    MoveKernel kernel = MoveKernel.of(type, gamma, LongCycleBatch.lowered(gamma, type));
    Successors successors =
        structure.once(
            Successors.class,
            Successors.class,
            () ->
                new Successors(
                    structure, structure.successors(), s -> Cycles.canStay(structure.mdp(), s)));
    return plan -> new LongCycleBatch(plan, tables, kernel, successors, mostTurns);
  }

  static MoveTables tables(Structure structure, LaneType type, int parts) {
    return structure.once(
        List.of(type.address(1), parts),
        MoveTables.class,
        () -> new MoveTables(structure, structure.successors(), type, parts));
  }

  /** Whether an optimal policy may need a cycle of more than two states. */
  public static boolean hasLongCycles(Problem problem) {
    return Cycles.of(problem.structure()) == Cycles.LONG;
  }

  private static int vectorsPerRow(Problem problem, LaneType type) {
    int widest = problem.ranked() ? Long.SIZE : Problem.WIDEST;
    int parts = 1;
    int states = problem.mdp().stateCount();
    int breadth = states / (problem.structure().layout().diameter + 1);
    int least = breadth < LEAST_BREADTH ? 2 : 1;
    while (2 * parts * type.lanes() <= widest && (parts < least || parts * states < LEAST_SLOTS)) {
      parts *= 2;
    }
    return parts;
  }
}
