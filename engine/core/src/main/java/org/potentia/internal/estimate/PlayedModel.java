package org.potentia.internal.estimate;

import java.util.function.IntUnaryOperator;
import org.potentia.estimate.Settings;
import org.potentia.estimate.Subject;
import org.potentia.internal.solver.Structure;
import org.potentia.internal.solver.policy.Distribution;
import org.potentia.internal.solver.policy.Policy;
import org.potentia.model.Model;

/**
 * The states in which play takes place: a model's own, or pairs of a belief and a hidden state.
 *
 * @param start no state comes twice in it
 * @param place gives the model's state
 * @param seenAs gives the state of the solver's MDP, whose policy is followed
 */
public record PlayedModel(
    Structure structure, Distribution start, IntUnaryOperator place, IntUnaryOperator seenAs) {
  /** For an agent who sees the state. Play that has ended stays where it is, also in episodes. */
  public static PlayedModel of(Subject subject, Settings settings) {
    Distribution start = Distribution.even(startStates(subject.model(), settings));
    return new PlayedModel(subject.structure(), start, state -> state, state -> state);
  }

  /** Those of {@code --start}, or else the model's. */
  public static int[] startStates(Model model, Settings settings) {
    String condition = settings.start();
    return condition == null ? model.start() : RowGroups.states(model, condition, "start");
  }

  /** A policy of the solver's MDP, as one of these states. */
  Policy following(Policy solved) {
    return new Policy() {
      @Override
      public boolean read(int state, double[] probabilities) {
        return solved.read(seenAs.applyAsInt(state), probabilities);
      }

      @Override
      public double relativeError() {
        return solved.relativeError();
      }
    };
  }
}
