package org.potentia.internal.belief;

import it.unimi.dsi.fastutil.ints.Int2ObjectAVLTreeMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.commons.numbers.fraction.BigFraction;
import org.potentia.internal.exact.RationalVector;
import org.potentia.internal.exact.Rationals;
import org.potentia.model.Pomdp;

/** Bayes' rule in exact fractions. */
public final class ExactFilter {
  private final Pomdp pomdp;
  private final Int2ObjectOpenHashMap<RationalVector> transitions = new Int2ObjectOpenHashMap<>();
  private final Int2ObjectOpenHashMap<RationalVector> emissions = new Int2ObjectOpenHashMap<>();

  public ExactFilter(Pomdp pomdp) {
    this.pomdp = pomdp;
  }

  /** The beliefs that an action can lead to, each with its probability. */
  public Map<RationalVector, BigFraction> nextBeliefs(RationalVector belief, int action) {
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
    var beliefs = new LinkedHashMap<RationalVector, BigFraction>();
    for (RationalVector.Builder builder : byObservation.values()) {
      RationalVector joint = builder.build();
      BigFraction probability = joint.sum();
      beliefs.merge(joint.times(probability.reciprocal()), probability, BigFraction::add);
    }
    return beliefs;
  }

  private RationalVector transitions(int choice) {
    return transitions.computeIfAbsent(choice, _ -> Rationals.transitions(pomdp.mdp(), choice));
  }

  private RationalVector emissions(int row) {
    return emissions.computeIfAbsent(row, _ -> emissions(pomdp, row));
  }

  /** The chance of each observation in one of the POMDP's rows. */
  public static RationalVector emissions(Pomdp pomdp, int row) {
    return Rationals.distribution(
        pomdp.firstEmission(row),
        pomdp.endEmission(row),
        pomdp::observation,
        pomdp::observationProbability);
  }
}
