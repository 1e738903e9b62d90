package org.potentia.solver.evaluation;

import static org.potentia.solver.ranking.ExactRanking.ALL_TERMS;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.numbers.fraction.BigFraction;
import org.potentia.exact.ExactVector;
import org.potentia.exact.RationalVector;
import org.potentia.exact.Rationals;
import org.potentia.model.Mdp;
import org.potentia.model.MdpBuilder;
import org.potentia.solver.Structure;
import org.potentia.solver.ranking.ExactRanking;

/** One lane of a {@link Stage} as an ordinary MDP on the view's rows, for an exact ranking. */
final class ExactStage {
  private final View view;
  private final Sheet sheet;
  private final StochasticPolicy policyH;
  private final StochasticPolicy policyA;
  private final int lane;

  /** By choice. */
  private final List<List<Term>> terms = new ArrayList<>();

  private record Term(int row, int weight) {}

  /** Takes the policies that the view's agents follow. */
  ExactStage(View view, Sheet sheet, StochasticPolicy policyH, StochasticPolicy policyA, int lane) {
    this.view = view;
    this.sheet = sheet;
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
    double[] values = new double[view.rows()];
    Arrays.setAll(values, row -> sheet.values.get(row, lane));
    if (!exact.solve(rewards, values, doubt, ALL_TERMS)) {
      return false;
    }
    for (int row = 0; row < view.rows(); row++) {
      sheet.policy.splitTies(row, lane, choice -> exact.isLevel(choice, ALL_TERMS));
    }
    return true;
  }

  private Mdp build() {
    double[] weights = new double[view.weights];
    Arrays.setAll(weights, this::weight);
    int bytes = sheet.values.type().address(1);
    MdpBuilder builder = Mdp.builder().numberedStates(view.rows());
    for (int row = 0, at = 0; row < view.rows(); row++) {
      for (int action = 0; at < view.start[row + 1]; action++) {
        var own = new ArrayList<Term>();
        do {
          for (int k = 0; k < View.TERMS; k++) {
            long term = view.code[at + k];
            own.add(new Term((int) term / bytes, (int) (term >>> 32) / bytes));
          }
          at += View.GROUP;
        } while (view.code[at - 1] == View.MORE);
        own.add(new Term(row, (int) view.code[at - 1] / bytes));
        own.removeIf(term -> weights[term.weight] == 0);
        int choice = builder.newChoice(row, Integer.toString(action));
        own.forEach(term -> builder.add(choice, term.row, weights[term.weight]));
        terms.add(own);
      }
    }
    return builder.build();
  }

  private double weight(int weight) {
    double sum = 0;
    for (int part = view.firstPart[weight]; part < view.firstPart[weight + 1]; part++) {
      sum += shareH(part) * shareA(part) * view.partProbabilities[part];
    }
    return sum;
  }

  /** Each factor is a simple fraction, where their sum of products may be none. */
  private RationalVector exactTransitions(int choice) {
    var next = RationalVector.builder();
    for (Term term : terms.get(choice)) {
      for (int part = view.firstPart[term.weight]; part < view.firstPart[term.weight + 1]; part++) {
        BigFraction share = Rationals.of(shareH(part) * shareA(part));
        next.add(term.row, share.multiply(Rationals.of(view.partProbabilities[part])));
      }
    }
    return next.build().normalized();
  }

  private double shareH(int part) {
    return policyH.probabilities.get(view.parts[3 * part], lane);
  }

  private double shareA(int part) {
    return policyA.probabilities.get(view.parts[3 * part + 1], lane);
  }
}
