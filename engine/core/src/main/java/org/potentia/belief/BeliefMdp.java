package org.potentia.belief;

import static org.potentia.model.BadInputException.require;

import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.belief.ExactFilter;
import org.potentia.internal.belief.SearchBudget;
import org.potentia.internal.exact.RationalVector;
import org.potentia.internal.exact.Rationals;
import org.potentia.internal.model.Picks;
import org.potentia.model.BadInputException;
import org.potentia.model.Mdp;
import org.potentia.model.MdpBuilder;
import org.potentia.model.Model;
import org.potentia.model.Pomdp;
import org.potentia.table.Table;

/**
 * The beliefs that can be reached from some roots, as the states (<em>nodes</em>) of an MDP. They
 * are found breadth first in exact fractions, so two are merged only if they are equal. Immutable.
 * Members with an {@code internal} type in their signature are for the engine's own use.
 */
public final class BeliefMdp {
  /** The only action of a node that the budget left unexplored. It stays there. */
  public static final String UNEXPLORED = "unexplored";

  /** A belief that takes more characters to write out is named by its number, or as the start. */
  private static final int LONGEST_NAME = 60;

  /** Fractions that grow longer than this are taken to grow for ever. */
  private static final int MAX_BITS = 512;

  private final Pomdp pomdp;
  private final List<RationalVector> beliefs = new ArrayList<>();
  private final Object2IntOpenHashMap<RationalVector> nodes = new Object2IntOpenHashMap<>();
  private final List<RationalVector> transitions = new ArrayList<>();
  private final int startNode;
  private final int explored;
  private final Mdp mdp;
  private long entries;
  private int longest;

  private BeliefMdp(Pomdp pomdp, List<Belief> roots, int budget) {
    this.pomdp = pomdp;
    roots.forEach(root -> add(root.weights()));
    startNode =
        roots.stream()
            .filter(root -> root.name().equals(Belief.START))
            .mapToInt(root -> node(root.weights()))
            .findFirst()
            .orElse(-1);
    var searchBudget = new SearchBudget(beliefs.size(), entries, budget);
    var filter = new ExactFilter(pomdp);
    int node = 0;
    for (;
        node < beliefs.size()
            && searchBudget.covers(beliefs.size(), entries)
            && longest <= MAX_BITS;
        node++) {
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
   * than {@code budget} have. It also stops if they average over 100 possible states for each one
   * of the budget, or once a fraction has over 150 digits.
   */
  public static BeliefMdp explore(Pomdp pomdp, List<Belief> roots, int budget) {
    return new BeliefMdp(pomdp, roots, budget);
  }

  /** Explores from the belief that is sure of a state, or with null from the settings' rows. */
  public static BeliefMdp of(Model model, BeliefSettings settings, @Nullable String state) {
    Pomdp pomdp =
        settings
            .pomdp(model)
            .orElseThrow(
                () -> new BadInputException("a model without observations has no beliefs"));
    if (state == null) {
      return settings.explore(pomdp, settings.rows(model));
    }
    require(
        settings.belief() == null && settings.only() == null,
        "--state says where to start; drop --belief and --only");
    return settings.explore(pomdp, List.of(Belief.certain(pomdp, Picks.one(model, state))));
  }

  /** In words, whether the beliefs close. */
  public String summary() {
    int count = mdp.stateCount();
    return isClosed()
        ? String.format(Locale.ROOT, "the beliefs close: all %,d are here", count)
        : String.format(
            Locale.ROOT,
            "the beliefs do not close within the budget (--max-beliefs): of the %,d here, the last"
                + " %,d have only the action '%s'",
            count,
            count - explored,
            UNEXPLORED);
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

  /** A row for each node and possible state, with its probability as a double and as a fraction. */
  public Table table() {
    var rows = new ArrayList<List<@Nullable Object>>();
    for (int node = 0; node < beliefs.size(); node++) {
      RationalVector belief = belief(node);
      for (int k = 0; k < belief.size(); k++) {
        rows.add(
            Table.row(
                mdp.stateName(node),
                pomdp.mdp().stateName(belief.index(k)),
                belief.value(k).doubleValue(),
                Rationals.text(belief.value(k))));
      }
    }
    return new Table(List.of("belief", "state", "probability", "exact"), rows);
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
      entries += belief.size();
      for (int k = 0; k < belief.size(); k++) {
        longest = Math.max(longest, belief.value(k).getDenominator().bitLength());
      }
    }
    return node;
  }

  private void expand(RationalVector belief, ExactFilter filter) {
    for (int action : pomdp.actions(belief.index(0))) {
      var next = RationalVector.builder();
      filter.nextBeliefs(belief, action).forEach((after, chance) -> next.add(add(after), chance));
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
    return Arrays.stream(pomdp.actions(belief(node).index(0))).mapToObj(pomdp::actionName).toList();
  }

  private String name(int node) {
    RationalVector belief = belief(node);
    if (belief.size() == 1) {
      return pomdp.mdp().stateName(belief.index(0));
    }
    String text = belief.size() < LONGEST_NAME / 4 ? text(node) : "";
    String brief = node == startNode ? "start" : "belief " + node;
    String name = text.isEmpty() || text.length() > LONGEST_NAME ? brief : text;
    do {
      name = "[" + name + "]";
    } while (pomdp.mdp().stateNames().contains(name));
    return name;
  }
}
