package org.potentia.internal.solver.ranking;

import java.util.function.IntFunction;
import org.potentia.internal.exact.Arithmetic;
import org.potentia.internal.exact.RationalVector;
import org.potentia.internal.solver.Structure;
import org.potentia.model.Mdp;

/** A model's probabilities in some arithmetic, converted as needed. Threads may share it. */
public final class ExactMdp<T> {
  final Mdp mdp;
  final Arithmetic<T> arithmetic;
  private final IntFunction<RationalVector> fractions;

  /** By transition; null until converted. Threads that race to convert one agree. */
  private final T[] probabilities;

  private ExactMdp(Structure structure, Arithmetic<T> arithmetic) {
    this.mdp = structure.mdp();
    this.arithmetic = arithmetic;
    this.fractions = structure::exactTransitions;
    this.probabilities = arithmetic.array(mdp.transitionCount());
  }

  @SuppressWarnings("unchecked") // The key holds the arithmetic, which decides T.
  public static <T> ExactMdp<T> of(Structure structure, Arithmetic<T> arithmetic) {
    return structure.once(arithmetic, ExactMdp.class, () -> new ExactMdp<>(structure, arithmetic));
  }

  /** Of one of the choice's transitions. */
  public T probability(int choice, int transition) {
    T known = probabilities[transition];
    if (known != null) {
      return known;
    }
    RationalVector row = fractions.apply(choice);
    for (int t = mdp.firstTransition(choice); t < mdp.endTransition(choice); t++) {
      probabilities[t] = arithmetic.of(row.get(mdp.target(t)));
    }
    return probabilities[transition];
  }

  /** See {@link Mdp#expectation}. */
  public T expectation(int choice, T[] values) {
    int first = mdp.firstTransition(choice);
    int end = mdp.endTransition(choice);
    if (end - first == 1) {
      return values[mdp.target(first)];
    }
    T sum = arithmetic.zero();
    for (int t = first; t < end; t++) {
      sum = arithmetic.addProduct(sum, probability(choice, t), values[mdp.target(t)]);
    }
    return sum;
  }
}
