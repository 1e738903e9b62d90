package org.potentia.reward;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.reward.component.ComponentSampler;
import org.potentia.internal.reward.component.Independent;
import org.potentia.internal.reward.quantile.InverseCdf;
import org.potentia.internal.reward.quantile.InverseCdfs;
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
      known = newInverseCdf(parameters);
      inverseCdf = known;
    }
    return known;
  }

  private InverseCdf newInverseCdf(double[] p) {
    return switch (family) {
      case UNIFORM -> InverseCdfs.uniform(p[0], p[1]);
      case CONSTANT -> InverseCdfs.constant(p[0]);
      case BERNOULLI -> InverseCdfs.bernoulli(p[0]);
      case BETA -> InverseCdfs.beta(p[0], p[1]);
      case TRIANGULAR -> InverseCdfs.triangular(p[0], p[1], p[2]);
      case TRUNCATED_NORMAL -> InverseCdfs.truncatedNormal(p[0], p[1], p[2], p[3]);
      case NORMAL -> InverseCdfs.normal(p[0], p[1]);
      case PARETO -> InverseCdfs.pareto(p[0], p[1]);
      case JAYNES_PRIOR -> InverseCdfs.jaynesPrior();
      default -> throw new IllegalStateException(family + " is not a marginal");
    };
  }

  /** The distribution over just these states, or weights. */
  ComponentSampler part(int[] states) {
    return new Independent(this, inverseCdf(), states);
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
