package org.potentia.internal.reward;

import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.potentia.internal.exact.ExactRewards;
import org.potentia.internal.lanes.RandomBits;
import org.potentia.reward.Marginal;
import org.potentia.reward.RewardSampler;

/** See {@link RewardSampler#permuted}. */
public final class Permuted extends DerivedSampler {
  private final int[] image;

  public Permuted(RewardSampler inner, int[] image) {
    super(inner);
    int[] sorted = Arrays.stream(image).sorted().toArray();
    if (!Arrays.equals(sorted, IntStream.range(0, image.length).toArray())) {
      throw new IllegalArgumentException("not a permutation of the states");
    }
    this.image = image.clone();
  }

  @Override
  public Drawer drawer(RandomBits bits, int width) {
    Drawer drawer = inner.drawer(bits, width);
    return (firstSample, sink) ->
        drawer.draw(firstSample, (state, units, offset) -> sink.put(image[state], units, offset));
  }

  @Override
  public ExactRewards exact(RandomBits bits) {
    int[] source = new int[image.length];
    for (int state = 0; state < image.length; state++) {
      source[image[state]] = state;
    }
    return inner.exact(bits).gathered(state -> source[state]);
  }

  @Override
  public DoubleUnaryOperator averageDrawError() {
    return inner.averageDrawError();
  }

  @Override
  public boolean isIndependent() {
    return inner.isIndependent();
  }

  @Override
  public List<Marginal> marginals() {
    List<Marginal> before = inner.marginals();
    var after = new Marginal[before.size()];
    for (int state = 0; state < after.length; state++) {
      after[image[state]] = before.get(state);
    }
    return List.of(after);
  }

  @Override
  public boolean isContinuous() {
    return inner.isContinuous();
  }

  @Override
  public boolean isIid() {
    return inner.isIid();
  }

  @Override
  public boolean isSymmetric() {
    return inner.isSymmetric();
  }
}
