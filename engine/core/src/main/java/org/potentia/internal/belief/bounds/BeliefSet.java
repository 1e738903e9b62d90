package org.potentia.internal.belief.bounds;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.belief.Filter;
import org.potentia.internal.belief.NodeMdp;
import org.potentia.internal.belief.SparseBelief;
import org.potentia.internal.belief.StartBeliefs;
import org.potentia.model.Mdp;
import org.potentia.model.MdpBuilder;
import org.potentia.model.Pomdp;

/**
 * A growing set of beliefs, the <em>nodes</em>, and an MDP on them whose values are upper bounds.
 *
 * <p>Where a node leads to a belief outside the set, the MDP draws a node instead, by weights whose
 * average is that belief. This tells the agent more than it would know; and since optimal value is
 * convex in the belief, it cannot be worse off (Lovejoy, 1991). Node s is sure of state s.
 */
public final class BeliefSet {
  /** Interpolating with less variance than this costs nothing that doubles could show. */
  private static final double EXACT = 1e-14;

  /** The probability that a new node may drop, as a share of the variance that it removes. */
  private static final double TRIM = 0.25;

  private final Set<SparseBelief> adopted = new HashSet<>();
  private final Pomdp pomdp;
  private final Filter filter;
  private final Interpolator interpolator;
  private final Map<SparseBelief, Successor> successors = new LinkedHashMap<>();

  /** By choice, numbered as in the MDP. */
  private final List<List<Edge>> edges = new ArrayList<>();

  private final int[] rootNodes;
  private double mergeDefect;

  private record Edge(double probability, Successor to) {}

  private record Offer(Successor successor, double gain) {}

  /** A belief that a node leads to. */
  private final class Successor {
    final SparseBelief belief;

    /** How often optimal play arrives here. */
    double flow;

    private Interpolator.@Nullable Blend blend;
    private int nodesSeen;

    Successor(SparseBelief belief) {
      this.belief = belief;
    }

    Interpolator.Blend blend() {
      if (blend == null || (blend.variance() > EXACT && nodesSeen < size())) {
        blend = interpolator.improve(belief, blend, nodesSeen);
        nodesSeen = size();
      }
      return blend;
    }

    Offer offer() {
      return new Offer(this, blend().variance() > EXACT ? flow * blend().variance() : 0);
    }
  }

  /** Starts with the certain beliefs and the roots. */
  public BeliefSet(StartBeliefs roots) {
    pomdp = roots.pomdp();
    filter = new Filter(pomdp);
    interpolator = new Interpolator(pomdp.mdp().stateCount());
    interpolator.nodes().forEach(this::expand);
    rootNodes =
        roots.points().stream()
            .mapToInt(root -> root.size() == 1 ? root.states[0] : add(root))
            .toArray();
  }

  int size() {
    return interpolator.nodes().size();
  }

  /** The arithmetic that interpolating has taken so far. */
  long work() {
    return interpolator.work();
  }

  /** The beliefs at which play was last seen to arrive. */
  List<ControllerBeliefs.Visited> visited() {
    return successors.values().stream()
        .filter(successor -> successor.flow > 0)
        .map(successor -> new ControllerBeliefs.Visited(successor.belief, successor.flow))
        .toList();
  }

  public NodeMdp mdp() {
    MdpBuilder builder = Mdp.builder().numberedStates(size());
    for (int node = 0; node < size(); node++) {
      for (int action : pomdp.actions(interpolator.nodes().get(node).states[0])) {
        int choice = builder.newChoice(node, pomdp.actionName(action));
        for (Edge edge : edges.get(choice)) {
          Interpolator.Blend blend = edge.to.blend();
          for (int i = 0; i < blend.nodes().size(); i++) {
            double probability = edge.probability * blend.weights().getDouble(i);
            builder.add(choice, blend.nodes().getInt(i), probability);
          }
        }
      }
    }
    return new NodeMdp(builder.build(), interpolator.nodes()::get, rootNodes);
  }

  /** The most by which rounding and merging can move one step's expected next value. */
  public double defect() {
    double most = 0;
    int longest = 0;
    for (Successor successor : successors.values()) {
      most = Math.max(most, successor.blend().defect());
      longest = Math.max(longest, successor.belief.size());
    }
    for (SparseBelief node : interpolator.nodes()) {
      longest = Math.max(longest, node.size());
    }
    return 2 * (most + mergeDefect) + (4.0 * longest + pomdp.observationCount() + 8) * 0x1p-52;
  }

  /**
   * Adds the beliefs whose interpolation costs most.
   *
   * @param uses how often optimal play takes each choice of the last {@link #mdp}
   * @return whether any belief was worth adding
   */
  boolean grow(double[] uses, int count) {
    successors.values().forEach(successor -> successor.flow = 0);
    for (int choice = 0; choice < uses.length; choice++) {
      for (Edge edge : edges.get(choice)) {
        edge.to.flow += uses[choice] * edge.probability;
      }
    }
    var offers = new PriorityQueue<Offer>(Comparator.comparingDouble(offer -> -offer.gain));
    successors.values().forEach(successor -> offers.add(successor.offer()));
    int before = size();
    while (size() < before + count && !offers.isEmpty() && offers.element().gain > 0) {
      // The nodes just added may have lowered its gain.
      Offer offer = offers.remove().successor.offer();
      if (offer.gain > 0 && (offers.isEmpty() || offer.gain >= offers.element().gain)) {
        adopt(offer.successor);
      } else {
        offers.add(offer);
      }
    }
    return size() > before;
  }

  /**
   * Adds a successor, less any states that it has all but ruled out. No average of beliefs that
   * give a state more weight can match one that gives it less, so a node with none serves more.
   */
  private void adopt(Successor chosen) {
    SparseBelief trimmed = chosen.belief.trimmed(TRIM * chosen.blend().variance());
    if (trimmed.size() > 1 && trimmed.size() < chosen.belief.size() && adopted.add(trimmed)) {
      add(trimmed);
    } else {
      chosen.blend = Interpolator.Blend.of(add(chosen.belief));
    }
  }

  private int add(SparseBelief belief) {
    expand(belief);
    return interpolator.add(belief);
  }

  private void expand(SparseBelief belief) {
    for (int action : pomdp.actions(belief.states[0])) {
      var leaving = new ArrayList<Edge>();
      for (Filter.Outcome outcome : filter.outcomes(belief, action)) {
        Successor successor = successors.computeIfAbsent(outcome.belief(), Successor::new);
        mergeDefect = Math.max(mergeDefect, successor.belief.distance(outcome.belief()));
        leaving.add(new Edge(outcome.probability(), successor));
      }
      edges.add(leaving);
    }
  }
}
