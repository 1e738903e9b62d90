package org.potentia.internal.belief.job;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.potentia.belief.Belief;
import org.potentia.belief.BeliefMdp;
import org.potentia.belief.BeliefSettings;
import org.potentia.estimate.Recipe;
import org.potentia.estimate.Settings;
import org.potentia.estimate.Subject;
import org.potentia.internal.belief.BeliefRewards;
import org.potentia.internal.belief.Closure;
import org.potentia.internal.belief.bounds.BeliefSet;
import org.potentia.internal.belief.bounds.BoundPlan;
import org.potentia.internal.belief.bounds.Refinement;
import org.potentia.internal.estimate.ImpactJob;
import org.potentia.internal.estimate.Job;
import org.potentia.internal.estimate.Planning;
import org.potentia.internal.estimate.PlayJob;
import org.potentia.internal.estimate.PlayOptions;
import org.potentia.internal.estimate.PlayedModel;
import org.potentia.internal.estimate.RowGroups;
import org.potentia.internal.model.Phase;
import org.potentia.internal.reward.RewardSource;
import org.potentia.internal.solver.Plan;
import org.potentia.internal.solver.Structure;
import org.potentia.model.BadInputException;
import org.potentia.model.Mdp;
import org.potentia.model.Model;
import org.potentia.model.Pomdp;

/** POWER or optimality probability of a POMDP's beliefs. */
public record BeliefRecipe(Settings settings, BeliefSettings beliefs) implements Recipe {
  @Override
  public Job prepare(Subject subject) {
    Pomdp pomdp = beliefs.pomdp(subject.model()).orElseThrow();
    if (PlayOptions.followsPlay(settings)) {
      return play(subject, pomdp);
    }
    settings.requireNoStateOptions(
        "where the agent acts on beliefs; drop it, or add --fully-observed");
    RewardSource source = Planning.source(settings, subject.model());
    if (settings.table() == Settings.Rows.IMPACT) {
      return impact(subject, pomdp, source);
    }
    Closure closure =
        subject
            .structure()
            .once(beliefs, Closure.class, () -> Closure.find(subject.model(), beliefs));
    BoundPlan boundPlan = boundPlan(closure, source);
    return switch (settings.table()) {
      case STATES -> {
        Plan seeing =
            beliefs.valueOfSeeing() ? Planning.plan(settings, subject.structure(), source) : null;
        yield new PowerJob(subject.model(), closure, boundPlan, source, seeing);
      }
      case ACTIONS -> new ChoicesJob(subject.model(), closure, boundPlan, source, settings);
      default -> throw new IllegalStateException(settings.table() + " should have been refused");
    };
  }

  /** Beliefs that close are the states of an MDP. */
  private record Closed(BeliefMdp nodes, Structure structure) {
    RewardSource source(RewardSource hidden) {
      return hidden.with(
          new BeliefRewards(hidden.sampler(), nodes.mdp().stateCount(), nodes::belief));
    }
  }

  /** The need says why the table is refused if they do not close. */
  private Closed close(Subject subject, Pomdp pomdp, List<Belief> roots, String need) {
    Closed closed =
        subject
            .structure()
            .once(
                List.of(Closed.class, roots, beliefs.exactBudget()),
                Closed.class,
                () -> {
                  BeliefMdp nodes = beliefs.explore(pomdp, roots);
                  return new Closed(nodes, new Structure(nodes.mdp(), nodes::transitions));
                });
    BadInputException.require(
        closed.nodes.isClosed(),
        "%s, and these beliefs do not close within a budget of %d; raise --max-beliefs, or add --fully-observed"
            .formatted(need, beliefs.exactBudget()),
        "table",
        "max-beliefs");
    return closed;
  }

  private Job play(Subject subject, Pomdp pomdp) {
    PlayOptions.check(settings);
    List<Belief> roots = BeliefPlay.roots(subject.model(), pomdp, settings, beliefs);
    Closed closed = close(subject, pomdp, roots, "following play needs the policy at every belief");
    PlayedModel played =
        closed.structure.once(
            PlayedModel.class, PlayedModel.class, () -> BeliefPlay.of(pomdp, closed.nodes, roots));
    RewardSource source = closed.source(Planning.source(settings, subject.model()));
    return PlayJob.of(
        subject.model(),
        played,
        settings,
        source,
        Planning.plan(settings, closed.structure, source));
  }

  private Job impact(Subject subject, Pomdp pomdp, RewardSource hidden) {
    List<Belief> roots = beliefs.rows(subject.model());
    Closed closed =
        close(subject, pomdp, roots, "--table impact needs each belief's optimal value");
    BeliefMdp nodes = closed.nodes;
    Mdp mdp = nodes.mdp();
    int[] states = roots.stream().mapToInt(root -> nodes.node(root.weights())).toArray();
    var names = new ArrayList<String>();
    for (int root = 0; root < states.length; root++) {
      int actions = mdp.endChoice(states[root]) - mdp.firstChoice(states[root]);
      names.addAll(Collections.nCopies(actions, roots.get(root).name()));
    }
    RewardSource source = closed.source(hidden);
    RowGroups rows = RowGroups.ofStates(Model.of(mdp), states).byAction();
    return new ImpactJob(
        settings, Planning.plan(settings, closed.structure, source), source, rows, names);
  }

  private BoundPlan boundPlan(Closure closure, RewardSource source) {
    double tolerance = Planning.unitTolerance(settings, source);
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
