package org.potentia.pair;

import org.potentia.internal.model.Limits;
import org.potentia.model.BadInputException;
import org.potentia.model.Mdp;
import org.potentia.model.MdpBuilder;

/** Makes MDPs whose states and actions have {@link JointName}s. */
final class JointDynamics {
  // What a run on one thread keeps on the heap: the model, its induced MDPs and the tallies.
  private static final double BYTES_PER_STATE = 2500;
  private static final double BYTES_PER_TRANSITION = 120;

  private JointDynamics() {}

  /** Two agents who move through one agent's model at once, and independently. */
  static Mdp product(Mdp single) {
    int places = single.stateCount();
    long states = square(places);
    long transitions = square(single.transitionCount());
    Limits.check(
        (double) states,
        (double) transitions,
        BYTES_PER_STATE * (double) states + BYTES_PER_TRANSITION * (double) transitions);
    MdpBuilder joint = Mdp.builder().reserve(states, square(single.choiceCount()), transitions);
    for (String h : single.stateNames()) {
      for (String a : single.stateNames()) {
        joint.state(new JointName(h, a).toString());
      }
    }
    for (int state = 0; state < places * places; state++) {
      int placeH = state / places;
      int placeA = state % places;
      for (int h = single.firstChoice(placeH); h < single.endChoice(placeH); h++) {
        for (int a = single.firstChoice(placeA); a < single.endChoice(placeA); a++) {
          var pair = new JointName(single.actionName(h), single.actionName(a));
          addOutcomes(single, h, a, joint, joint.newChoice(state, pair.toString()));
        }
      }
    }
    return joint.build();
  }

  private static void addOutcomes(Mdp single, int h, int a, MdpBuilder joint, int choice) {
    for (int i = single.firstTransition(h); i < single.endTransition(h); i++) {
      for (int j = single.firstTransition(a); j < single.endTransition(a); j++) {
        int next = single.target(i) * single.stateCount() + single.target(j);
        joint.add(choice, next, single.probability(i) * single.probability(j));
      }
    }
  }

  /**
   * Drops the states with both agents in one place, and the action pairs that surely lead there.
   * Where a pair only may, that outcome leaves the state unchanged.
   */
  static Mdp withoutOverlaps(Mdp joint) {
    MdpBuilder apart = Mdp.builder();
    int[] kept =
        joint.stateNames().stream()
            .mapToInt(name -> JointName.overlaps(name) ? -1 : apart.state(name))
            .toArray();
    if (joint.stateNames().stream().allMatch(JointName::overlaps)) {
      throw new BadInputException("--no-overlap needs room for two agents; give a larger model")
          .about("no-overlap");
    }
    for (int state = 0; state < kept.length; state++) {
      for (int choice = joint.firstChoice(state); choice < joint.endChoice(state); choice++) {
        if (kept[state] >= 0 && mayKeepApart(joint, choice, kept)) {
          int copy = apart.newChoice(kept[state], joint.actionName(choice));
          for (int t = joint.firstTransition(choice); t < joint.endTransition(choice); t++) {
            int next = kept[joint.target(t)];
            apart.add(copy, next < 0 ? kept[state] : next, joint.probability(t));
          }
        }
      }
    }
    return apart.build();
  }

  private static boolean mayKeepApart(Mdp joint, int choice, int[] kept) {
    for (int t = joint.firstTransition(choice); t < joint.endTransition(choice); t++) {
      if (kept[joint.target(t)] >= 0) {
        return true;
      }
    }
    return false;
  }

  private static long square(long count) {
    return count * count;
  }
}
