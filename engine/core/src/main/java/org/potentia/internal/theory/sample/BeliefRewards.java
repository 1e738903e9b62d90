package org.potentia.internal.theory.sample;

import org.potentia.internal.exact.ExactRewards;
import org.potentia.internal.exact.RationalVector;
import org.potentia.internal.lanes.RandomBits;
import org.potentia.internal.reward.LinearMap;
import org.potentia.internal.theory.option.DecisionProcess;
import org.potentia.reward.RewardSampler;

/** The rewards b·r of a process's nodes, from rewards r on its hidden states. */
public final class BeliefRewards implements RewardSampler {
  private final RewardSampler hidden;
  private final DecisionProcess process;
  private final LinearMap beliefs = new LinearMap();

  public BeliefRewards(RewardSampler hidden, DecisionProcess process) {
    this.hidden = hidden;
    this.process = process;
    for (int node = 0; node < process.graph().stateCount(); node++) {
      RationalVector belief = process.belief(node);
      for (int k = 0; k < belief.size(); k++) {
        beliefs.term(belief.index(k), belief.value(k).doubleValue());
      }
      beliefs.endRow();
    }
  }

  @Override
  public double low() {
    return hidden.low();
  }

  @Override
  public double range() {
    return hidden.range();
  }

  @Override
  public double drawError() {
    return hidden.drawError();
  }

  @Override
  public int dimensions() {
    return hidden.dimensions();
  }

  @Override
  public ExactRewards exact(RandomBits bits) {
    return beliefs.exact(hidden.exact(bits), process::belief);
  }

  @Override
  public Drawer drawer(RandomBits bits, int width) {
    return beliefs.drawer(hidden.drawer(bits, width), width);
  }
}
