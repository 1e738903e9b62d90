package org.potentia.solver;

/**
 * Relative value iteration in place, for models that mix fast. There all values soon move together,
 * and only their common level converges slowly. Subtracting the right drift from each backup holds
 * that level still, and MacQueen's bounds then supply it.
 */
final class Relative implements Solver {
  static final double K = Double.parseDouble(System.getProperty("kappa", "1"));
  static final int DIRS = Integer.getInteger("dirs", 0);

  @Override
  public String name() {
    return "relative";
  }

  @Override
  public Plan plan(Problem problem) {
    return Sweeping.plan(name(), problem, new SparseBackups(problem), Steering::new);
  }

  private static final class Steering extends Sweeping {
    /** How much a unit less of drift can raise the sum of the values in one sweep. */
    private final double response;

    Steering(Plan plan, Tools tools) {
      super(plan, tools);
      trace.rows.set(Trace.DRIFT, 0, -1);
      sweepFrom(values);
      response = trace.rows.get(Trace.TOTAL, 0);
      sweeps = 0;
    }

    @Override
    void start() {
      values.clear();
      for (int lane = 0; lane < plan.width(); lane++) {
        trace.rows.set(Trace.DRIFT, lane, 0.5 * (1 - problem.gamma()));
      }
    }

    @Override
    void advance(int turn) {
      for (int lane = 0; lane < plan.width(); lane++) {
        double drift = trace.rows.get(Trace.DRIFT, lane);
        double excess = K * trace.rows.get(Trace.TOTAL, lane) / response;
        trace.rows.set(Trace.DRIFT, lane, drift + excess);
      }
      if (DIRS == 0) {
        sweepFrom(values);
      } else {
        sweepInPlace(turn & DIRS);
      }
    }
  }
}
