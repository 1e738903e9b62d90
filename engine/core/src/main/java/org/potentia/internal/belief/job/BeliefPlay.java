package org.potentia.internal.belief.job;

import static org.potentia.model.BadInputException.require;

import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.potentia.belief.Belief;
import org.potentia.belief.BeliefMdp;
import org.potentia.belief.BeliefSettings;
import org.potentia.estimate.Settings;
import org.potentia.internal.estimate.PlayedModel;
import org.potentia.internal.exact.RationalVector;
import org.potentia.internal.exact.Rationals;
import org.potentia.internal.solver.Structure;
import org.potentia.internal.solver.policy.Distribution;
import org.potentia.model.Mdp;
import org.potentia.model.MdpBuilder;
import org.potentia.model.Model;
import org.potentia.model.Pomdp;

/**
 * Play by an agent who acts on beliefs that close. Whether a state has ever been reached is no
 * function of the belief, so play takes place in pairs of a belief and a hidden state.
 */
final class BeliefPlay {
  private final Pomdp pomdp;
  private final BeliefMdp nodes;

  /** By node, the pair with its first possible state; and then the count of pairs. */
  private final int[] firstPair;

  private BeliefPlay(Pomdp pomdp, BeliefMdp nodes) {
    this.pomdp = pomdp;
    this.nodes = nodes;
    firstPair = new int[nodes.mdp().stateCount() + 1];
    for (int node = 0; node < nodes.mdp().stateCount(); node++) {
      firstPair[node + 1] = firstPair[node] + nodes.belief(node).size();
    }
  }

  /** The beliefs among which play starts evenly: the given one, or the model's, or certain ones. */
  static List<Belief> roots(Model model, Pomdp pomdp, Settings settings, BeliefSettings beliefs) {
    require(
        beliefs.only() == null,
        "--only picks a row of beliefs, and this table has none; drop it",
        "only");
    require(
        !settings.episodic(),
        "--episodic does not apply where the agent acts on beliefs; drop it, or add --fully-observed",
        "episodic");
    String given = beliefs.belief();
    if (given != null) {
      require(
          settings.start() == null,
          "--start and --belief both say where play starts; give one",
          "start",
          "belief");
      return List.of(Belief.parse(model, given));
    }
    return Belief.start(pomdp)
        .filter(_ -> settings.start() == null)
        .map(List::of)
        .orElseGet(
            () ->
                Arrays.stream(PlayedModel.startStates(model, settings))
                    .mapToObj(state -> Belief.certain(pomdp, state))
                    .toList());
  }

  static PlayedModel of(Pomdp pomdp, BeliefMdp nodes, List<Belief> roots) {
    return new BeliefPlay(pomdp, nodes).from(roots);
  }

  private PlayedModel from(List<Belief> roots) {
    int[] hidden = new int[firstPair[firstPair.length - 1]];
    int[] believed = hidden.clone();
    MdpBuilder builder = Mdp.builder().numberedStates(hidden.length);
    for (int node = 0; node < firstPair.length - 1; node++) {
      RationalVector belief = nodes.belief(node);
      int[] actions = pomdp.actions(belief.index(0));
      List<Int2ObjectMap<RationalVector>> arrivals =
          IntStream.range(nodes.mdp().firstChoice(node), nodes.mdp().endChoice(node))
              .mapToObj(this::pairsByArrival)
              .toList();
      for (int k = 0; k < belief.size(); k++) {
        int pair = firstPair[node] + k;
        hidden[pair] = belief.index(k);
        believed[pair] = node;
        for (int i = 0; i < actions.length; i++) {
          RationalVector next = next(pomdp.choice(hidden[pair], actions[i]), arrivals.get(i));
          int choice = builder.newChoice(pair, pomdp.actionName(actions[i]));
          for (int t = 0; t < next.size(); t++) {
            builder.add(choice, next.index(t), next.value(t).doubleValue());
          }
        }
      }
    }
    var start = new Distribution();
    for (Belief root : roots) {
      RationalVector weights = root.weights();
      for (int k = 0; k < weights.size(); k++) {
        start.add(
            firstPair[nodes.node(weights)] + k, weights.value(k).doubleValue() / roots.size());
      }
    }
    return new PlayedModel(
        new Structure(builder.build()), start, pair -> hidden[pair], pair -> believed[pair]);
  }

  /** For each hidden state that a belief's choice can lead to, the chance of each of its pairs. */
  private Int2ObjectMap<RationalVector> pairsByArrival(int choice) {
    var joint = new Int2ObjectOpenHashMap<RationalVector.Builder>();
    RationalVector next = nodes.transitions(choice);
    for (int t = 0; t < next.size(); t++) {
      RationalVector belief = nodes.belief(next.index(t));
      for (int k = 0; k < belief.size(); k++) {
        joint
            .computeIfAbsent(belief.index(k), _ -> RationalVector.builder())
            .add(firstPair[next.index(t)] + k, next.value(t).multiply(belief.value(k)));
      }
    }
    var given = new Int2ObjectOpenHashMap<RationalVector>();
    for (var arrival : joint.int2ObjectEntrySet()) {
      RationalVector pairs = arrival.getValue().build();
      given.put(arrival.getIntKey(), pairs.times(pairs.sum().reciprocal()));
    }
    return given;
  }

  /** An observation depends on the action and the arrival alone, and so does the next belief. */
  private RationalVector next(int hiddenChoice, Int2ObjectMap<RationalVector> pairsByArrival) {
    RationalVector arrivals = Rationals.transitions(pomdp.mdp(), hiddenChoice);
    var pairs = RationalVector.builder();
    for (int t = 0; t < arrivals.size(); t++) {
      pairs.add(pairsByArrival.get(arrivals.index(t)), arrivals.value(t));
    }
    return pairs.build();
  }
}
