package org.potentia.internal.reward;

import java.util.List;
import java.util.OptionalLong;
import org.potentia.reward.RewardSampler;

/**
 * A sampler whose sample i is an affine function of another's. It shares the other's draws, and
 * unless it says otherwise their scale.
 */
public abstract class DerivedSampler implements RewardSampler {
  protected final RewardSampler inner;

  protected DerivedSampler(RewardSampler inner) {
    this.inner = inner;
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
  public double drawError() {
    return inner.drawError();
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

  @Override
  public double variation(long samples) {
    return inner.variation(samples);
  }
}
