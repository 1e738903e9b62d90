package org.potentia.internal.belief;

import java.util.function.IntFunction;
import org.potentia.internal.exact.ExactRewards;
import org.potentia.internal.exact.RationalVector;
import org.potentia.internal.lanes.LaneType;
import org.potentia.internal.lanes.RandomBits;
import org.potentia.internal.reward.DerivedSampler;
import org.potentia.internal.reward.LinearMap;
import org.potentia.reward.RewardSampler;

/** The rewards b·r of some beliefs, from rewards r on the hidden states. */
public final class BeliefRewards extends DerivedSampler {
  private final IntFunction<RationalVector> beliefs;
  private final LinearMap map = new LinearMap();

  public BeliefRewards(RewardSampler hidden, int count, IntFunction<RationalVector> beliefs) {
    super(hidden);
    this.beliefs = beliefs;
    for (int node = 0; node < count; node++) {
      RationalVector belief = beliefs.apply(node);
      for (int k = 0; k < belief.size(); k++) {
        map.term(belief.index(k), belief.value(k).doubleValue());
      }
      map.endRow();
    }
  }

  @Override
  public double drawError() {
    return inner.drawError() + range() * map.roundings() * LaneType.SCALAR.roundoff();
  }

  @Override
  public ExactRewards exact(RandomBits bits) {
    return map.exact(inner.exact(bits), beliefs);
  }

  @Override
  public Drawer drawer(RandomBits bits, int width) {
    return map.drawer(inner.drawer(bits, width), width);
  }
}
