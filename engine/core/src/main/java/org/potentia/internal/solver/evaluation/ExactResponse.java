package org.potentia.internal.solver.evaluation;

import static org.potentia.internal.solver.ranking.ExactRanking.ALL_TERMS;

import it.unimi.dsi.fastutil.ints.Int2DoubleArrayMap;
import it.unimi.dsi.fastutil.ints.Int2DoubleMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.numbers.fraction.BigFraction;
import org.potentia.internal.exact.ExactVector;
import org.potentia.internal.exact.RationalVector;
import org.potentia.internal.exact.Rationals;
import org.potentia.internal.solver.Structure;
import org.potentia.internal.solver.ranking.ExactRanking;
import org.potentia.model.Mdp;
import org.potentia.model.MdpBuilder;

/**
 * One lane of a {@link BestResponse} as an ordinary MDP on the induced MDP's rows, for an exact
 * ranking.
 */
final class ExactResponse {
  private final InducedMdp induced;
  private final ResponseArrays arrays;
  private final StochasticPolicy policyH;
  private final StochasticPolicy policyA;
  private final int lane;

  /** By choice. */
  private final List<List<Term>> terms = new ArrayList<>();

  private record Term(int row, int weight, double probability) {}

  /** Takes the policies that the induced MDP's agents follow. */
  ExactResponse(
      InducedMdp induced,
      ResponseArrays arrays,
      StochasticPolicy policyH,
      StochasticPolicy policyA,
      int lane) {
    this.induced = induced;
    this.arrays = arrays;
    this.policyH = policyH;
    this.policyA = policyA;
    this.lane = lane;
  }

  /**
   * Sets the lane's policy, or returns false if that would take too long.
   *
   * @param doubt a bound on the error of how far an action is behind the best, by the lane's values
   */
  boolean splitTies(double gamma, ExactVector rewards, double doubt) {
    var exact = new ExactRanking(new Structure(build(), this::exactTransitions), gamma);
    double[] values = new double[induced.rows()];
    Arrays.setAll(values, row -> arrays.values.get(row, lane));
    if (!exact.solve(rewards, values, doubt, ALL_TERMS)) {
      return false;
    }
    for (int row = 0; row < induced.rows(); row++) {
      arrays.policy.splitTies(row, lane, choice -> exact.calls().isLevel(choice, ALL_TERMS));
    }
    return true;
  }

  /** Whether choices that came out level have the same transitions, given the other's policy. */
  boolean onlyTwinsAreLevel() {
    for (int row = 0; row < induced.rows(); row++) {
      if ((arrays.level[row] >>> lane & 1) != 0 && !bestAreTwins(row)) {
        return false;
      }
    }
    return true;
  }

  private boolean bestAreTwins(int row) {
    Int2DoubleMap first = null;
    for (int choice = induced.firstChoice[row], at = induced.start[row];
        at < induced.start[row + 1];
        choice++, at = end(at)) {
      if (arrays.policy.probabilities.get(StochasticPolicy.entry(choice), lane) > 0) {
        var next = new Int2DoubleArrayMap();
        termsAt(row, at).forEach(term -> next.put(term.row, term.probability));
        first = first == null ? next : first;
        if (!first.equals(next)) {
          return false;
        }
      }
    }
    return true;
  }

  private Mdp build() {
    MdpBuilder builder = Mdp.builder().numberedStates(induced.rows());
    for (int row = 0, at = 0; row < induced.rows(); row++) {
      for (int action = 0; at < induced.start[row + 1]; action++, at = end(at)) {
        int choice = builder.newChoice(row, Integer.toString(action));
        terms.add(termsAt(row, at));
        terms.getLast().forEach(term -> builder.add(choice, term.row, term.probability));
      }
    }
    return builder.build();
  }

  /** Where the code of the choice that starts here ends. */
  private int end(int start) {
    int at = start + InducedMdp.GROUP;
    while (induced.code[at - 1] == InducedMdp.MORE) {
      at += InducedMdp.GROUP;
    }
    return at;
  }

  /** Those of positive probability, for the row's choice whose code starts here. */
  private List<Term> termsAt(int row, int start) {
    int bytes = arrays.values.type().address(1);
    var own = new ArrayList<Term>();
    for (int at = start, last = end(start) - 1; at <= last; at++) {
      long code = induced.code[at];
      int weight =
          code == InducedMdp.MORE
              ? InducedMdp.NEVER
              : (int) (at == last ? code : code >>> 32) / bytes;
      double probability = weight == InducedMdp.NEVER ? 0 : weight(weight);
      if (probability > 0) {
        own.add(new Term(at == last ? row : (int) code / bytes, weight, probability));
      }
    }
    return own;
  }

  private double weight(int weight) {
    double sum = 0;
    for (int part = induced.firstPart[weight]; part < induced.firstPart[weight + 1]; part++) {
      sum += shareH(part) * shareA(part) * induced.partProbabilities[part];
    }
    return sum;
  }

  /** Each factor is a simple fraction, where their sum of products may be none. */
  private RationalVector exactTransitions(int choice) {
    var next = RationalVector.builder();
    for (Term term : terms.get(choice)) {
      for (int part = induced.firstPart[term.weight];
          part < induced.firstPart[term.weight + 1];
          part++) {
        BigFraction share = Rationals.of(shareH(part) * shareA(part));
        next.add(term.row, share.multiply(Rationals.of(induced.partProbabilities[part])));
      }
    }
    return next.build().normalized();
  }

  private double shareH(int part) {
    return policyH.probabilities.get(induced.parts[3 * part], lane);
  }

  private double shareA(int part) {
    return policyA.probabilities.get(induced.parts[3 * part + 1], lane);
  }
}
