package org.potentia.internal.solver.evaluation;

/** Two agents, H and A, who act at once. Each one's actions count from 0 in every state. */
public interface MarkovGame {
  /** Takes the next states of a step. */
  interface Outcomes {
    void accept(int next, double probability);
  }

  int actionsH(int state);

  int actionsA(int state);

  void outcomes(int state, int h, int a, Outcomes outcomes);
}
