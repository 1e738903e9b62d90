package org.potentia.internal.belief.job;

import org.potentia.belief.BeliefSettings;
import org.potentia.estimate.Recipe;
import org.potentia.estimate.Settings;
import org.potentia.estimate.Subject;
import org.potentia.internal.belief.Closure;
import org.potentia.internal.belief.bounds.BeliefSet;
import org.potentia.internal.belief.bounds.BoundPlan;
import org.potentia.internal.belief.bounds.Refinement;
import org.potentia.internal.estimate.Job;
import org.potentia.internal.model.Phase;
import org.potentia.internal.reward.RewardSource;
import org.potentia.internal.solver.Plan;
import org.potentia.model.BadInputException;
import org.potentia.model.Pomdp;

/** POWER or optimality probability of a POMDP's beliefs. */
public record BeliefRecipe(Settings settings, BeliefSettings beliefs) implements Recipe {
  @Override
  public Job prepare(Subject subject) {
    Pomdp pomdp = beliefs.pomdp(subject.model()).orElseThrow();
    settings.requireNoStateOptions(
        "where the agent acts on beliefs; drop it, or add --fully-observed");
    RewardSource source = settings.source(subject.model());
    Closure closure =
        subject.structure().once(beliefs, Closure.class, () -> Closure.find(pomdp, beliefs));
    BoundPlan boundPlan = boundPlan(closure, source);
    return switch (settings.table()) {
      case STATES -> {
        Plan seeing = beliefs.valueOfSeeing() ? settings.plan(subject.structure(), source) : null;
        yield new PowerJob(subject.model(), closure, boundPlan, source, seeing);
      }
      case ACTIONS -> new ChoicesJob(subject.model(), closure, boundPlan, source, settings);
      default -> throw new IllegalStateException(settings.table() + " should have been refused");
    };
  }

  private BoundPlan boundPlan(Closure closure, RewardSource source) {
    double tolerance = settings.unitTolerance(source);
    if (settings.table() == Settings.Rows.ACTIONS) {
      tolerance = ChoicesJob.tolerance(settings.gamma(), tolerance);
    }
    if (closure.nodes().isPresent()) {
      return BoundPlan.of(closure.nodes().get(), null, tolerance, 0, settings, source);
    }
    if (settings.gamma() == 1) {
      throw new BadInputException(
              ("--gamma 1 needs beliefs that close, and these do not within a budget of %d, so the limit"
                      + " cannot be bounded; use a discount such as 0.99, or raise --max-beliefs")
                  .formatted(beliefs.exactBudget()))
          .about("gamma", "max-beliefs");
    }
    if (settings.gamma() == 0) {
      // Only the next reward counts, and interpolation keeps its expectation.
      var set = new BeliefSet(closure.roots());
      return BoundPlan.of(set.mdp(), null, tolerance, set.defect(), settings, source);
    }
    // Bounds rank the actions, so the solver need not, and may work in floats.
    Settings unranked = settings.withTable(Settings.Rows.STATES);
    Phase.report(() -> "searching for beliefs");
    return new Refinement(closure.roots(), unranked, source, tolerance, beliefs.budget()).run();
  }
}
