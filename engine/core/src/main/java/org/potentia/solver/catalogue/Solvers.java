package org.potentia.solver.catalogue;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.potentia.internal.exact.ExactRewards;
import org.potentia.internal.solver.Batch;
import org.potentia.internal.solver.Plan;
import org.potentia.internal.solver.Problem;
import org.potentia.internal.solver.Ranker;
import org.potentia.internal.solver.iteration.Accelerated;
import org.potentia.internal.solver.iteration.Continuation;
import org.potentia.internal.solver.iteration.GaussSeidel;
import org.potentia.internal.solver.iteration.Jacobi;
import org.potentia.internal.solver.iteration.Relative;
import org.potentia.internal.solver.iteration.Topological;
import org.potentia.internal.solver.limit.gain.LongRun;
import org.potentia.internal.solver.limit.ranking.LimitRanker;
import org.potentia.internal.solver.policy.ModifiedPolicyIteration;
import org.potentia.internal.solver.policy.PolicyIteration;
import org.potentia.internal.solver.propagation.Propagation;
import org.potentia.internal.solver.ranking.DiscountedRanker;
import org.potentia.model.BadInputException;
import org.potentia.solver.Solver;

/** The built-in solvers. {@link #plan} and {@link #ranker} are for the engine's own use. */
public final class Solvers {
  /** Picks a variant from the model's structure and the discount, never from a timing. */
  public static final Solver AUTO = new Auto();

  /** Policy iteration, which is exact up to rounding. */
  public static final Solver EXACT = new PolicyIteration();

  private static final List<Solver> VARIANTS =
      List.of(
          new Jacobi(),
          new GaussSeidel(),
          new Accelerated(),
          new Relative(),
          new Topological(),
          new Continuation(),
          new ModifiedPolicyIteration(),
          EXACT,
          new LongRun(),
          new Propagation());

  private Solvers() {}

  /** All but {@link #AUTO}. */
  public static List<Solver> variants() {
    return VARIANTS;
  }

  /** The solver of this name, in any letter case. */
  public static Solver named(String name) {
    String wanted = name.toLowerCase(Locale.ROOT);
    if (wanted.equals(AUTO.name())) {
      return AUTO;
    }
    for (Solver solver : VARIANTS) {
      if (solver.name().equals(wanted)) {
        return solver;
      }
    }
    List<String> names = VARIANTS.stream().map(Solver::name).toList();
    throw new BadInputException(
        "--solver " + name + " is unknown; use auto, " + String.join(", ", names));
  }

  /**
   * The solver's plan for the problem.
   *
   * @throws BadInputException if it does not apply, or cannot prove the tolerance
   */
  public static Plan plan(Solver solver, Problem problem) {
    Optional<String> whyUnsupported = solver.whyUnsupported(problem);
    if (whyUnsupported.isPresent()) {
      throw new BadInputException(
              "--solver "
                  + solver.name()
                  + " does not apply: "
                  + whyUnsupported.get()
                  + "; use auto")
          .about("solver");
    }
    return solver.plan(problem);
  }

  /** The ranker for a batch whose problem is {@link Problem#ranked}. */
  public static Ranker ranker(Batch batch, ExactRewards rewards) {
    double gamma = batch.problem().gamma();
    return gamma == 0 || gamma == 1
        ? LimitRanker.of(batch, rewards)
        : new DiscountedRanker(batch, rewards);
  }
}
