package org.potentia.pair;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.potentia.internal.model.WorldDrawing;
import org.potentia.model.BadInputException;
import org.potentia.model.Mdp;
import org.potentia.model.Model;
import org.potentia.model.Variable;

/**
 * A world in which two agents act at once. Immutable.
 *
 * <p>An agent's legal actions in a state are those in any of the state's action pairs. A pair of
 * legal actions that the model omits leaves the state unchanged.
 */
public final class JointModel {
  /** What readers give a state that has no action of its own. */
  private static final String ABSORB = "stay";

  private static final int OMITTED = -1;

  /** Takes the outcomes of a pair of actions. */
  public interface Outcomes {
    void accept(int next, double probability);
  }

  /** One state's legal actions, and the model's choice for each pair, with A's running fastest. */
  private static final class ActionPairs {
    final List<String> h;
    final List<String> a;
    final int[] choices;

    ActionPairs(List<JointName> pairs, int firstChoice) {
      h = pairs.stream().map(JointName::h).distinct().toList();
      a = pairs.stream().map(JointName::a).distinct().toList();
      choices = new int[h.size() * a.size()];
      Arrays.fill(choices, OMITTED);
      for (int i = 0; i < pairs.size(); i++) {
        JointName pair = pairs.get(i);
        int at = h.indexOf(pair.h()) * a.size() + a.indexOf(pair.a());
        if (choices[at] != OMITTED) {
          throw new BadInputException("two actions are named '" + pair + "'; name them apart");
        }
        choices[at] = firstChoice + i;
      }
    }
  }

  private final Model model;
  private final List<ActionPairs> actionPairs = new ArrayList<>();

  private JointModel(Model model) {
    this.model = model;
    Mdp mdp = model.mdp();
    Map<String, JointName> pairsByName = new HashMap<>();
    pairsByName.put(ABSORB, new JointName(ABSORB, ABSORB));
    for (int state = 0; state < mdp.stateCount(); state++) {
      try {
        split(mdp.stateName(state), "(0, 1)_H^(2, 2)_A");
        List<JointName> pairs = new ArrayList<>();
        for (int choice = mdp.firstChoice(state); choice < mdp.endChoice(state); choice++) {
          pairs.add(
              pairsByName.computeIfAbsent(
                  mdp.actionName(choice), name -> split(name, "up_H^stay_A")));
        }
        actionPairs.add(new ActionPairs(pairs, mdp.firstChoice(state)));
      } catch (BadInputException e) {
        throw e.at("state '" + mdp.stateName(state) + "'");
      }
    }
  }

  /**
   * The two agents' world.
   *
   * @param model a joint model, with states named as in {@code (0, 1)_H^(2, 2)_A} and actions as in
   *     {@code up_H^stay_A}; or one agent's model, in which both then move independently
   * @param noOverlap whether to keep the agents from being in one place
   * @throws BadInputException if the model is a POMDP, is joint only in part, or is too large
   */
  public static JointModel of(Model model, boolean noOverlap) {
    if (model.pomdp() != null) {
      throw new BadInputException("both agents of a pair see the state; give an MDP, not a POMDP");
    }
    if (WorldDrawing.of(model).isPresent()) {
      for (Variable variable : model.variables()) {
        BadInputException.require(
            List.of("agent", "facing", "ended").contains(variable.name()),
            "a world's rules are for one agent, so two would each have a '%s' of their own; give a joint model, or if that is meant, convert the world to CSV"
                .formatted(variable));
      }
    }
    Mdp mdp = model.mdp();
    boolean isJoint = isJoint(mdp);
    if (isJoint && !noOverlap) {
      return new JointModel(model);
    }
    try {
      Mdp joint = isJoint ? mdp : JointDynamics.product(mdp);
      return new JointModel(Model.of(noOverlap ? JointDynamics.withoutOverlaps(joint) : joint));
    } catch (BadInputException e) {
      throw e.at("with two agents");
    }
  }

  /** Whether the model is meant for two agents, as its states' names tell. */
  public static boolean isJoint(Mdp mdp) {
    return mdp.stateNames().stream().anyMatch(name -> JointName.parse(name) != null);
  }

  private static JointName split(String name, String example) {
    JointName parts = JointName.parse(name);
    if (parts == null) {
      throw new BadInputException(
          "'" + name + "' does not name both agents' parts; write it like " + example);
    }
    return parts;
  }

  /** The joint states, with a choice for each pair of actions that is not omitted. */
  public Model model() {
    return model;
  }

  public int stateCount() {
    return actionPairs.size();
  }

  /** The agent's part of a state's name: on a grid, its cell. */
  public String place(Agent agent, int state) {
    return Objects.requireNonNull(JointName.parse(model.mdp().stateName(state))).of(agent);
  }

  /** The names of the agent's legal actions. Other methods number them in this order. */
  public List<String> actions(Agent agent, int state) {
    ActionPairs pairs = actionPairs.get(state);
    return agent == Agent.H ? pairs.h : pairs.a;
  }

  /** Gives each state that may follow when H takes its action {@code h} and A its {@code a}. */
  public void outcomes(int state, int h, int a, Outcomes outcomes) {
    ActionPairs pairs = actionPairs.get(state);
    int choice = pairs.choices[h * pairs.a.size() + a];
    if (choice == OMITTED) {
      outcomes.accept(state, 1);
      return;
    }
    Mdp mdp = model.mdp();
    for (int t = mdp.firstTransition(choice); t < mdp.endTransition(choice); t++) {
      outcomes.accept(mdp.target(t), mdp.probability(t));
    }
  }
}
