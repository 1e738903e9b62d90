package org.potentia.reward;

import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.potentia.internal.exact.ExactRewards;
import org.potentia.internal.lanes.RandomBits;

/** See {@link RewardSampler#permuted}. */
final class Permuted implements RewardSampler {
  private final RewardSampler inner;
  private final int[] image;

  Permuted(RewardSampler inner, int[] image) {
    int[] sorted = Arrays.stream(image).sorted().toArray();
    if (!Arrays.equals(sorted, IntStream.range(0, image.length).toArray())) {
      throw new IllegalArgumentException("not a permutation of the states");
    }
    this.inner = inner;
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
  public double low() {
    return inner.low();
  }

  @Override
  public double range() {
    return inner.range();
  }

  @Override
  public double spread() {
    return inner.spread();
  }

  @Override
  public boolean isWide() {
    return inner.isWide();
  }

  @Override
  public boolean isConstant() {
    return inner.isConstant();
  }

  @Override
  public boolean isLogConcave() {
    return inner.isLogConcave();
  }

  @Override
  public double variation(long samples) {
    return inner.variation(samples);
  }

  @Override
  public double drawError() {
    return inner.drawError();
  }

  @Override
  public DoubleUnaryOperator averageDrawError() {
    return inner.averageDrawError();
  }

  @Override
  public int dimensions() {
    return inner.dimensions();
  }

  @Override
  public boolean isStratifiable() {
    return inner.isStratifiable();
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
  public boolean isIid() {
    return inner.isIid();
  }

  @Override
  public boolean isSymmetric() {
    return inner.isSymmetric();
  }

  @Override
  public OptionalLong listed() {
    return inner.listed();
  }

  @Override
  public boolean isExhaustive() {
    return inner.isExhaustive();
  }

  @Override
  public List<String> notes() {
    return inner.notes();
  }
}
