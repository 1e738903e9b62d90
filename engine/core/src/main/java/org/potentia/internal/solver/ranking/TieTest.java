package org.potentia.internal.solver.ranking;

import static org.potentia.internal.exact.Modular.RESIDUES;

import java.util.function.IntFunction;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.exact.ExactVector;
import org.potentia.internal.exact.Modular;
import org.potentia.internal.exact.RationalVector;
import org.potentia.internal.solver.Structure;

/** Tells which choices are exactly level under one policy, by its values in {@link Modular}. */
public final class TieTest {
  private final ExactMdp<Long> model;
  private final PolicyChain part;
  private final boolean startsWithGain;
  private final IntFunction<Long> rewards;
  private final Expansion<Long> terms;
  private @Nullable Expansion<Long> elsewhere;

  public TieTest(Structure structure, PolicyChain part, BigFraction gamma, ExactVector rewards) {
    this.model = ExactMdp.of(structure, RESIDUES);
    this.part = part;
    this.startsWithGain = gamma.equals(BigFraction.ONE);
    this.rewards = rewards.in(RESIDUES);
    this.terms = expand(gamma);
  }

  /** Whether two choices have the same expectation of one {@linkplain Expansion term}. */
  public boolean areLevel(int choice, int other, int order) {
    // Most ties in gain show in the chain's graph, which spares an elimination.
    return (order == 0 && startsWithGain && part.endTogether(model.mdp, choice, other))
        || agree(choice, other, terms.term(order));
  }

  /** At a limit, whether they are level in every term. */
  public boolean areAlwaysLevel(int choice, int other) {
    if (elsewhere == null) {
      elsewhere = expand(BigFraction.of(Modular.SOME_DISCOUNT));
    }
    return agree(choice, other, elsewhere.term(0));
  }

  /** Whether the first term's sum with these weights is 0. */
  boolean vanishes(RationalVector weights) {
    Long[] values = terms.term(0);
    return weights.dot(RESIDUES, state -> values[state]) == 0;
  }

  private Expansion<Long> expand(BigFraction gamma) {
    return Expansion.of(new ExactChain<>(model, part, gamma), gamma, rewards, RESIDUES::subtract);
  }

  private boolean agree(int choice, int other, Long[] values) {
    return model.expectation(choice, values).equals(model.expectation(other, values));
  }
}
