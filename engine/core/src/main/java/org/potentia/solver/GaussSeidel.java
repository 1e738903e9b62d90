package org.potentia.solver;

/** Value iteration in place, in the four directions of the {@link Layout} by turns. */
final class GaussSeidel implements Solver {
  @Override
  public String name() {
    return "gauss-seidel";
  }

  @Override
  public Plan plan(Problem problem) {
    return Sweeping.plan(
        name(),
        problem,
        Backups.fastest(problem),
        (plan, tools) ->
            new Sweeping(plan, tools) {
              @Override
              void advance(int turn) {
                sweepInPlace(turn);
              }
            });
  }
}
