package org.potentia.belief;

import it.unimi.dsi.fastutil.ints.Int2ObjectAVLTreeMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.List;
import org.potentia.exact.RationalVector;
import org.potentia.exact.Rationals;
import org.potentia.model.Pomdp;

/** Bayes' rule in exact fractions. */
final class ExactFilter {
  private final Pomdp pomdp;
  private final Int2ObjectOpenHashMap<RationalVector> transitions = new Int2ObjectOpenHashMap<>();
  private final Int2ObjectOpenHashMap<RationalVector> emissions = new Int2ObjectOpenHashMap<>();

  ExactFilter(Pomdp pomdp) {
    this.pomdp = pomdp;
  }

  /** For each observation that can follow: its probability times the belief that it leads to. */
  List<RationalVector> outcomes(RationalVector belief, int action) {
    var sum = RationalVector.builder();
    for (int k = 0; k < belief.size(); k++) {
      sum.add(transitions(pomdp.choice(belief.index(k), action)), belief.value(k));
    }
    RationalVector next = sum.build();
    var byObservation = new Int2ObjectAVLTreeMap<RationalVector.Builder>();
    for (int k = 0; k < next.size(); k++) {
      RationalVector seen = emissions(pomdp.observationRow(action, next.index(k)));
      for (int e = 0; e < seen.size(); e++) {
        byObservation
            .computeIfAbsent(seen.index(e), _ -> RationalVector.builder())
            .add(next.index(k), next.value(k).multiply(seen.value(e)));
      }
    }
    return byObservation.values().stream().map(RationalVector.Builder::build).toList();
  }

  private RationalVector transitions(int choice) {
    return transitions.computeIfAbsent(choice, _ -> Rationals.transitions(pomdp.mdp(), choice));
  }

  private RationalVector emissions(int row) {
    return emissions.computeIfAbsent(
        row,
        _ ->
            Rationals.distribution(
                pomdp.firstEmission(row),
                pomdp.endEmission(row),
                pomdp::observation,
                pomdp::observationProbability));
  }
}
