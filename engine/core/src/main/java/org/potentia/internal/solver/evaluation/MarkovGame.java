package org.potentia.internal.solver.evaluation;

import org.potentia.model.Mdp;

/** Two agents, H and A, who act at once. Each one's actions count from 0 in every state. */
public interface MarkovGame {
  /** Takes the next states of a step. */
  interface Outcomes {
    void accept(int next, double probability);
  }

  int actionsH(int state);

  int actionsA(int state);

  void outcomes(int state, int h, int a, Outcomes outcomes);

  /** An MDP, as the game in which A has no choice. */
  static MarkovGame of(Mdp mdp) {
    return new MarkovGame() {
      @Override
      public int actionsH(int state) {
        return mdp.endChoice(state) - mdp.firstChoice(state);
      }

      @Override
      public int actionsA(int state) {
        return 1;
      }

      @Override
      public void outcomes(int state, int h, int a, Outcomes outcomes) {
        int choice = mdp.firstChoice(state) + h;
        for (int t = mdp.firstTransition(choice); t < mdp.endTransition(choice); t++) {
          outcomes.accept(mdp.target(t), mdp.probability(t));
        }
      }
    };
  }
}
