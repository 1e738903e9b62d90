package org.potentia.internal.solver.limit.series;

import org.potentia.model.Mdp;

/**
 * Leads in doubles. They are the same if the term counts from its value at a {@linkplain
 * Metastability metastable state}, but their rounding is not, so each state takes the form with the
 * smaller size.
 */
final class RoundedLeads implements Leads {
  /** A term, up to a constant, with its sizes. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Form(double[] term, double[] size) {}

  private final Mdp mdp;
  private final RecurrentClasses classes;
  private final Form plain;
  private final Form shifted;

  // The state in hand, with what the policy's choice expects there.
  private int state = -1;
  private Form form;
  private double own;
  private double ownSize;
  private double noise;

  RoundedLeads(Mdp mdp, RecurrentClasses classes, Form plain, Form shifted) {
    this.mdp = mdp;
    this.classes = classes;
    this.plain = plain;
    this.shifted = shifted;
    form = plain;
  }

  @Override
  public double lead(int state, int rival) {
    if (state != this.state) {
      this.state = state;
      form = shifted.size[state] < plain.size[state] ? shifted : plain;
      own = mdp.expectation(classes.choice(state), form.term);
      ownSize = mdp.expectation(classes.choice(state), form.size);
    }
    double next = 0;
    double nextSize = 0;
    for (int t = mdp.firstTransition(rival), end = mdp.endTransition(rival); t < end; t++) {
      next += mdp.probability(t) * form.term[mdp.target(t)];
      nextSize += mdp.probability(t) * form.size[mdp.target(t)];
    }
    noise = LaurentSeries.NOISE * (ownSize + nextSize);
    return next - own;
  }

  @Override
  public double noise() {
    return noise;
  }
}
