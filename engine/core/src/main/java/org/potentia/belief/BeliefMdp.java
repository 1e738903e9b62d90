package org.potentia.belief;

import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.potentia.exact.RationalVector;
import org.potentia.exact.Rationals;
import org.potentia.model.Mdp;
import org.potentia.model.MdpBuilder;
import org.potentia.model.Pomdp;

/**
 * The beliefs that can be reached from some roots, as the states (<em>nodes</em>) of an MDP. They
 * are found breadth first in exact fractions, so two are merged only if they are equal. Immutable.
 */
public final class BeliefMdp {
  /** The only action of a node that the budget left unexplored. It stays there. */
  public static final String UNEXPLORED = "unexplored";

  /** A belief that takes more characters to write out is named by its number. */
  private static final int LONGEST_NAME = 60;

  private final Pomdp pomdp;
  private final List<RationalVector> beliefs = new ArrayList<>();
  private final Object2IntOpenHashMap<RationalVector> nodes = new Object2IntOpenHashMap<>();
  private final List<RationalVector> transitions = new ArrayList<>();
  private final int explored;
  private final Mdp mdp;

  private BeliefMdp(Pomdp pomdp, List<Belief> roots, int budget) {
    this.pomdp = pomdp;
    roots.forEach(root -> add(root.weights()));
    long most = (long) beliefs.size() + budget;
    var filter = new ExactFilter(pomdp);
    int node = 0;
    for (; node < beliefs.size() && beliefs.size() <= most; node++) {
      expand(beliefs.get(node), filter);
    }
    explored = node;
    for (; node < beliefs.size(); node++) {
      transitions.add(RationalVector.unit(node));
    }
    mdp = build();
  }

  /**
   * Explores from the roots, which become the first nodes, until no new belief turns up or more
   * than {@code budget} have.
   */
  public static BeliefMdp explore(Pomdp pomdp, List<Belief> roots, int budget) {
    return new BeliefMdp(pomdp, roots, budget);
  }

  /** Whether every reachable belief is here. If not, {@link #mdp} is only a part of the truth. */
  public boolean isClosed() {
    return explored == beliefs.size();
  }

  /** How many nodes, from the first on, have their true actions and not {@link #UNEXPLORED}. */
  public int explored() {
    return explored;
  }

  /**
   * The nodes as states. One that is sure of a hidden state has its name. A node's actions are in
   * the order of its first possible state's.
   */
  public Mdp mdp() {
    return mdp;
  }

  /** A node's probability for each hidden state. */
  public RationalVector belief(int node) {
    return beliefs.get(node);
  }

  /** The node of a root or of any other belief; -1 if it was not reached. */
  public int node(RationalVector belief) {
    return nodes.getOrDefault(belief, -1);
  }

  /** Exactly where a choice of {@link #mdp} leads: a probability for each node. */
  public RationalVector transitions(int choice) {
    return transitions.get(choice);
  }

  /** A node's belief, as {@link Belief#parse} reads it. */
  public String text(int node) {
    RationalVector belief = belief(node);
    var text = new StringJoiner(",");
    for (int k = 0; k < belief.size(); k++) {
      text.add(pomdp.mdp().stateName(belief.index(k)) + ":" + Rationals.text(belief.value(k)));
    }
    return text.toString();
  }

  private int add(RationalVector belief) {
    int node = nodes.computeIfAbsent(belief, _ -> beliefs.size());
    if (node == beliefs.size()) {
      beliefs.add(belief);
    }
    return node;
  }

  private void expand(RationalVector belief, ExactFilter filter) {
    int state = belief.index(0);
    for (int c = pomdp.mdp().firstChoice(state); c < pomdp.mdp().endChoice(state); c++) {
      var next = RationalVector.builder();
      for (RationalVector outcome : filter.outcomes(belief, pomdp.action(c))) {
        next.add(add(outcome.normalized()), outcome.sum());
      }
      transitions.add(next.build());
    }
  }

  private Mdp build() {
    MdpBuilder builder = Mdp.builder();
    for (int node = 0; node < beliefs.size(); node++) {
      builder.state(name(node));
    }
    for (int node = 0; node < beliefs.size(); node++) {
      for (String action : actions(node)) {
        int choice = builder.newChoice(node, action);
        RationalVector next = transitions(choice);
        for (int k = 0; k < next.size(); k++) {
          builder.add(choice, next.index(k), next.value(k).doubleValue());
        }
      }
    }
    return builder.build();
  }

  private List<String> actions(int node) {
    if (node >= explored) {
      return List.of(UNEXPLORED);
    }
    Mdp hidden = pomdp.mdp();
    int state = belief(node).index(0);
    return IntStream.range(hidden.firstChoice(state), hidden.endChoice(state))
        .mapToObj(hidden::actionName)
        .toList();
  }

  private String name(int node) {
    RationalVector belief = belief(node);
    if (belief.size() == 1) {
      return pomdp.mdp().stateName(belief.index(0));
    }
    String text = belief.size() < LONGEST_NAME / 4 ? text(node) : "";
    String name = text.isEmpty() || text.length() > LONGEST_NAME ? "belief " + node : text;
    do {
      name = "[" + name + "]";
    } while (pomdp.mdp().stateNames().contains(name));
    return name;
  }
}
