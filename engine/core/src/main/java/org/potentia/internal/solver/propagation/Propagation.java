package org.potentia.internal.solver.propagation;

import java.util.List;
import java.util.Optional;
import org.potentia.internal.lanes.LaneType;
import org.potentia.internal.solver.Plan;
import org.potentia.internal.solver.Problem;
import org.potentia.internal.solver.Structure;
import org.potentia.internal.solver.propagation.GreedyWalks.Successors;
import org.potentia.solver.Solver;

/**
 * Solves a deterministic model exactly, up to rounding. It is a label-correcting method, like
 * Bellman and Ford's for shortest paths: values start at what some policy attains, and rise until
 * no backup raises any. The model's {@link Cycles} decide whether backups alone get there.
 */
public final class Propagation implements Solver {
  /** Small models get several vectors a row, until a sweep has this much independent work. */
  private static final int LEAST_SLOTS = 128;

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
    if (!problem.mdp().isDeterministic()) {
      return Optional.of("it needs a deterministic model");
    }
    return problem.gamma() == 1 && hasLongCycles(problem)
        ? Optional.of("at gamma 1 it needs cycles that can be reversed, or whose states can stay")
        : Optional.empty();
  }

  @Override
  public Plan plan(Problem problem) {
    Structure structure = problem.structure();
    double gamma = problem.gamma();
    boolean walks = hasLongCycles(problem);
    LaneType type =
        problem.fastestType(
            each ->
                walks
                    ? LongCycleBatch.rounding(gamma, each)
                    : PropagationBatch.rounding(gamma, each));
    int parts = vectorsPerRow(problem, type);
    int width = parts * type.lanes();
    MoveTables tables =
        structure.once(
            List.of(type.address(1), parts),
            MoveTables.class,
            () -> new MoveTables(structure, type, parts));
    MoveKernel kernel =
        MoveKernel.of(type, gamma, walks ? LongCycleBatch.lowered(gamma, type) : gamma);
    if (!walks) {
      return new Plan(
          name(), problem, type, width, plan -> new PropagationBatch(plan, tables, kernel));
    }
    Successors successors =
        structure.once(Successors.class, Successors.class, () -> new Successors(structure));
    return new Plan(
        name(),
        problem,
        type,
        width,
        plan -> new LongCycleBatch(plan, tables, kernel, successors, mostTurns));
  }

  /** Whether an optimal policy may need a cycle of more than two states. */
  public static boolean hasLongCycles(Problem problem) {
    return Cycles.of(problem.structure()) == Cycles.LONG;
  }

  private static int vectorsPerRow(Problem problem, LaneType type) {
    int widest = problem.ranked() ? Long.SIZE : Problem.WIDEST;
    int parts = 1;
    while (2 * parts * type.lanes() <= widest && parts * problem.mdp().stateCount() < LEAST_SLOTS) {
      parts *= 2;
    }
    return parts;
  }
}
