package org.potentia.internal.solver.agent;

import java.util.Arrays;
import org.potentia.internal.exact.RewardScale;
import org.potentia.internal.lanes.LaneArray;
import org.potentia.internal.solver.Batch;
import org.potentia.model.BadInputException;
import org.potentia.solver.PolicyGenerator;

/** Asks a program's own agent for each sample's policy, and checks the answer. */
final class CustomPolicies extends Policies {
  private static final double SUM_TOLERANCE = 1e-6;

  private final RewardScale scale;
  private final PolicyGenerator.Custom agent;
  private final double[] probabilities;

  CustomPolicies(Batch batch, RewardScale scale, PolicyGenerator.Custom agent) {
    super(batch);
    this.scale = scale;
    this.agent = agent;
    probabilities = new double[mdp.choiceCount()];
  }

  @Override
  public void find(long firstSample, int lanes) {
    int perPart = batch.plan().type().lanes();
    for (int lane = 0; lane < batch.plan().width(); lane++) {
      if (lane < lanes) {
        Arrays.fill(probabilities, 0);
        double[] rewards = byState(batch.rewards(), lane);
        double[] values = byState(batch.values(), lane);
        agent.choose(mdp, batch.problem().gamma(), rewards, values, probabilities);
        normalise(firstSample + lane);
      }
      part(lane / perPart).setLane(mdp, lane % perPart, probabilities);
    }
  }

  private double[] byState(LaneArray units, int lane) {
    double[] numbers = batch.problem().structure().byState(units, lane);
    Arrays.setAll(numbers, state -> scale.low() + scale.range() * numbers[state]);
    return numbers;
  }

  private void normalise(long sample) {
    for (int state = 0; state < mdp.stateCount(); state++) {
      double sum = 0;
      for (int choice = mdp.firstChoice(state); choice < mdp.endChoice(state); choice++) {
        sum += probabilities[choice] >= 0 ? probabilities[choice] : Double.NaN;
      }
      if (!(Math.abs(sum - 1) <= SUM_TOLERANCE)) {
        throw new BadInputException(
                "in sample %d, agent %s gives the actions of state '%s' probabilities that are negative or do not sum to 1"
                    .formatted(sample, agent.name(), mdp.stateName(state)))
            .about("agent");
      }
      for (int choice = mdp.firstChoice(state); choice < mdp.endChoice(state); choice++) {
        probabilities[choice] /= sum;
      }
    }
  }

  @Override
  public double relativeError() {
    return (mdp.mostChoices() + 1) * 0x1p-53;
  }
}
