package org.potentia.solver;

import static org.potentia.model.BadInputException.require;

import java.io.Serializable;
import org.potentia.model.Mdp;

/**
 * How an agent turns a reward function into a policy: what Turner et al. (2021, Appendix C) call a
 * policy-generating function, and {@code --agent} names. To add your own, implement {@link Custom}.
 */
public sealed interface PolicyGenerator extends Serializable {
  /** Picks evenly among the optimal actions. */
  PolicyGenerator OPTIMAL = new Optimal();

  /** What {@code --agent} takes and results record. It must tell different agents apart. */
  String name();

  /**
   * Reads {@code optimal}, {@code boltzmann(T)}, {@code epsilon(E)} or {@code lookahead(H)}.
   *
   * @throws org.potentia.model.BadInputException for other text
   */
  static PolicyGenerator parse(String text) {
    return AgentNames.parse(text);
  }

  /** See {@link #OPTIMAL}. */
  record Optimal() implements PolicyGenerator {
    @Override
    public String name() {
      return "optimal";
    }
  }

  /** Picks with probability ∝ exp(Q*(s, a) / T), for a temperature T in the rewards' own scale. */
  record Boltzmann(double temperature) implements PolicyGenerator {
    public Boltzmann {
      require(
          temperature > 0 && Double.isFinite(temperature),
          "--agent boltzmann(" + temperature + "): give a temperature above 0");
    }

    @Override
    public String name() {
      return "boltzmann(" + temperature + ")";
    }
  }

  /**
   * Plays optimally, but with this chance picks evenly among all actions, and has not planned so.
   */
  record EpsilonGreedy(double epsilon) implements PolicyGenerator {
    public EpsilonGreedy {
      require(
          epsilon >= 0 && epsilon <= 1,
          "--agent epsilon(" + epsilon + "): give a probability in [0, 1]");
    }

    @Override
    public String name() {
      return "epsilon(" + epsilon + ")";
    }
  }

  /** Picks evenly among the actions that begin a best plan for the next so many rewards. */
  record FiniteHorizon(int horizon) implements PolicyGenerator {
    public FiniteHorizon {
      require(horizon >= 1, "--agent lookahead(" + horizon + "): give at least 1 step");
    }

    @Override
    public String name() {
      return "lookahead(" + horizon + ")";
    }
  }

  /** An agent of a program's own. Results and their bounds are those of the policies it gives. */
  non-sealed interface Custom extends PolicyGenerator {
    /**
     * Gives one sample's policy. Many threads call this at once, and the answer must depend on the
     * arguments alone.
     *
     * @param mdp the model's; under {@code --episodic}, with one more state that follows each end;
     *     for a POMDP, that of its beliefs
     * @param rewards by state
     * @param values by state, the normalised optimal values (1-γ)V*, within the tolerance
     * @param probabilities by choice; zeros, to be filled so that each state's sum to 1
     */
    void choose(Mdp mdp, double gamma, double[] rewards, double[] values, double[] probabilities);
  }
}
