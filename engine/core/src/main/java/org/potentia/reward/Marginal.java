package org.potentia.reward;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.exact.BigFloat;
import org.potentia.model.Model;

/**
 * The distribution of one state's reward. As {@link Rewards}, it is drawn independently for every
 * state. The factories of that interface make it.
 */
public final class Marginal implements Rewards {
  private final Family family;
  private final double[] parameters;
  private transient volatile @Nullable InverseCdf inverseCdf;

  Marginal(Family family, double... parameters) {
    family.check(parameters);
    this.family = family;
    this.parameters = new double[parameters.length];
    for (int i = 0; i < parameters.length; i++) {
      this.parameters[i] = parameters[i] + 0.0; // So that -0 equals 0.
    }
  }

  @Override
  public RewardSampler on(Model model) {
    return Composite.of(this).on(model);
  }

  /** Kept, because it may hold a table that every discount of a run needs. */
  InverseCdf inverseCdf() {
    InverseCdf known = inverseCdf;
    if (known == null) {
      known = InverseCdfs.of(family, parameters);
      inverseCdf = known;
    }
    return known;
  }

  /** How far apart two draws can be. A normal's truncation may lie far beyond them. */
  double width() {
    double range = inverseCdf().high() - inverseCdf().low();
    return family == Family.TRUNCATED_NORMAL
        ? Math.min(range, 2 * InverseCdfs.NORMAL_REACH * parameters[1])
        : range;
  }

  /** See {@link ComponentSampler#unrounded}. */
  BigFloat unrounded(double unit, int bits) {
    return family == Family.BETA
        ? Unrounded.beta(parameters[0], parameters[1], unit, bits)
        : Unrounded.of(unit, bits);
  }

  boolean isLogConcave() {
    return switch (family) {
      case UNIFORM, CONSTANT, TRIANGULAR, TRUNCATED_NORMAL, NORMAL -> true;
      case BETA -> parameters[0] >= 1 && parameters[1] >= 1;
      default -> false;
    };
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Marginal that
        && family == that.family
        && Arrays.equals(parameters, that.parameters);
  }

  @Override
  public int hashCode() {
    return 31 * family.name().hashCode() + Arrays.hashCode(parameters);
  }

  @Override
  public String toString() {
    return family.format(parameters);
  }
}
