package org.potentia.internal.solver;

import java.util.function.Function;
import org.potentia.internal.lanes.LaneType;

/** A solver's preparations for one problem, which all threads share. */
public final class Plan {
  private final String solver;
  private final Problem problem;
  private final LaneType type;
  private final int width;
  private final Function<Plan, Batch> batches;

  public Plan(
      String solver, Problem problem, LaneType type, int width, Function<Plan, Batch> batches) {
    this.solver = solver;
    this.problem = problem;
    this.type = type;
    this.width = width;
    this.batches = batches;
  }

  /** The name of the solver that does the work, also where {@code auto} chose it. */
  public String solver() {
    return solver;
  }

  public Problem problem() {
    return problem;
  }

  public LaneType type() {
    return type;
  }

  /** The samples in a batch: a power of two, at most 64 if actions are to be ranked. */
  public int width() {
    return width;
  }

  /** Makes a thread's workspace. */
  public Batch newBatch() {
    return batches.apply(this);
  }
}
