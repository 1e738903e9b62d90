package org.potentia.theory;

import static org.potentia.model.BadInputException.require;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import org.apache.commons.numbers.fraction.BigFraction;
import org.potentia.belief.Belief;
import org.potentia.belief.BeliefMdp;
import org.potentia.belief.BeliefSettings;
import org.potentia.estimate.Settings;
import org.potentia.estimate.Subject;
import org.potentia.internal.belief.BeliefRewards;
import org.potentia.internal.estimate.Planning;
import org.potentia.internal.exact.RationalVector;
import org.potentia.internal.model.Picks;
import org.potentia.internal.solver.Plan;
import org.potentia.internal.solver.Structure;
import org.potentia.internal.theory.option.DecisionProcess;
import org.potentia.internal.theory.sample.PairedComparison;
import org.potentia.model.BadInputException;
import org.potentia.model.Model;
import org.potentia.model.Pomdp;
import org.potentia.theory.option.Options;
import org.potentia.theory.sample.Sampling;

/**
 * A model as the theory sees it: an MDP, or the finite belief MDP that some starts can reach.
 * {@link #process} is for the engine's own use.
 */
public final class Environment {
  private final Model model;
  private final DecisionProcess process;
  private final ToIntFunction<String> nodes;

  /** The model's own, or else that of the belief MDP. */
  private final Structure structure;

  private Environment(
      Model model, DecisionProcess process, ToIntFunction<String> nodes, Structure structure) {
    this.model = model;
    this.process = process;
    this.nodes = nodes;
    this.structure = structure;
  }

  /**
   * An MDP.
   *
   * @throws BadInputException if the model has observations, since its beliefs need starts
   */
  public static Environment of(Model model) {
    require(model.pomdp() == null, "the model has observations; say from which beliefs to start");
    return of(model, BeliefSettings.DEFAULT, List.of());
  }

  /**
   * The model's belief MDP if it has observations, and otherwise its MDP.
   *
   * @param starts each a state, {@code [start]}, {@code [belief]}, or a belief such as {@code
   *     a:0.5,b:0.5}
   * @throws BadInputException if the beliefs do not run out within the settings' budget
   */
  public static Environment of(Model model, BeliefSettings settings, List<String> starts) {
    return of(new Subject(model), settings, starts);
  }

  /** The same, sharing what is known of the model. */
  public static Environment of(Subject subject, BeliefSettings settings, List<String> starts) {
    Model model = subject.model();
    Optional<Pomdp> pomdp = settings.pomdp(model);
    if (pomdp.isPresent()) {
      return ofBeliefs(model, pomdp.get(), settings, starts);
    }
    Structure structure = subject.structure();
    DecisionProcess process =
        structure.once(
            DecisionProcess.class, DecisionProcess.class, () -> DecisionProcess.of(model.mdp()));
    return new Environment(model, process, name -> Picks.one(model, name), structure);
  }

  private static Environment ofBeliefs(
      Model model, Pomdp pomdp, BeliefSettings settings, List<String> starts) {
    Function<String, Belief> belief = name -> belief(model, pomdp, settings, name);
    // More could not be listed, and where beliefs never run out their fractions grow without end.
    BeliefSettings limited =
        settings.budget() == null ? settings.withBudget(Options.MAX_NODES) : settings;
    BeliefMdp beliefs = limited.explore(pomdp, starts.stream().map(belief).toList());
    if (!beliefs.isClosed()) {
      throw new BadInputException(
          "the beliefs have not run out after "
              + beliefs.mdp().stateCount()
              + ", and the exact theory needs finitely many; use 'estimate' for bounds, raise"
              + " --max-beliefs, or add --fully-observed");
    }
    var process =
        new DecisionProcess(
            beliefs.mdp(), model.mdp().stateNames(), beliefs::belief, beliefs::transitions);
    ToIntFunction<String> nodes =
        name ->
            starts.contains(name)
                ? beliefs.node(belief.apply(name).weights())
                : beliefs.mdp().state(name);
    return new Environment(
        model, process, nodes, new Structure(beliefs.mdp(), process::transitions));
  }

  private static Belief belief(Model model, Pomdp pomdp, BeliefSettings settings, String name) {
    if (pomdp.mdp().stateNames().contains(name)) {
      return Belief.certain(pomdp, pomdp.mdp().state(name));
    }
    if (name.equals(Belief.START) || name.equals("start")) {
      return Belief.start(pomdp)
          .orElseThrow(() -> new BadInputException("the model has no start belief; name a state"));
    }
    String given = settings.belief();
    if (name.equals(Belief.GIVEN) && given != null) {
      return Belief.parse(model, given);
    }
    return (name.contains(":") && !Picks.isCondition(model, name)) || name.equals("uniform")
        ? Belief.parse(model, name)
        : Belief.certain(pomdp, Picks.one(model, name));
  }

  public Model model() {
    return model;
  }

  public DecisionProcess process() {
    return process;
  }

  /** The node of a start, or of any other node's name. */
  public int node(String name) {
    return nodes.applyAsInt(name);
  }

  boolean isMdp() {
    return process.graph().equals(model.mdp());
  }

  /** The even distribution over a condition's states; or in a POMDP, one node. */
  RationalVector evenly(String name) {
    int[] members = isMdp() ? Picks.some(model, name) : new int[] {node(name)};
    var even = RationalVector.builder();
    Arrays.stream(members).forEach(node -> even.add(node, BigFraction.of(1, members.length)));
    return even.build();
  }

  /**
   * The options at a node.
   *
   * @throws org.potentia.theory.option.PastLimitException if they are too many
   */
  public Options options(String name) {
    int node = node(name);
    return structure.once(
        List.of(Options.class, node), Options.class, () -> Options.at(process, node));
  }

  /**
   * Plans paired comparisons that the vector solver scores, on rewards drawn for the model's own
   * states.
   */
  Sampling.Planner solving(Settings.Rows rows, Function<Plan, PairedComparison> paired) {
    return (settings, source) -> {
      PairedComparison onNodes =
          paired.apply(Planning.plan(settings.withTable(rows), structure, source));
      return isMdp()
          ? onNodes
          : onNodes.after(
              hidden -> new BeliefRewards(hidden, process.graph().stateCount(), process::belief));
    };
  }
}
