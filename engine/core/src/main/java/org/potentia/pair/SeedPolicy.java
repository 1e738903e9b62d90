package org.potentia.pair;

import java.io.Serializable;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.potentia.format.GraphvizPolicy;
import org.potentia.internal.model.ContentHash;
import org.potentia.model.BadInputException;

/**
 * The policy that H expects of A. Immutable. Its string form is its file's name, or {@code
 * uniform}.
 */
public final class SeedPolicy implements Serializable {
  /** A takes each of its legal actions equally often. */
  public static final SeedPolicy UNIFORM = new SeedPolicy("uniform", Map.of());

  private final String source;

  /** Probabilities by state and action; empty for the uniform policy. */
  private final Map<String, Map<String, Double>> listed;

  private final String hash;

  private SeedPolicy(String source, Map<String, Map<String, Double>> listed) {
    this.source = source;
    this.listed = listed;
    this.hash = new ContentHash().add(List.of(listed.toString())).hex();
  }

  /**
   * Reads one of POWERplay's policy graphs.
   *
   * @throws BadInputException if the file is not one
   */
  public static SeedPolicy read(Path file) {
    return new SeedPolicy(String.valueOf(file.getFileName()), GraphvizPolicy.read(file));
  }

  /** SHA-256 of the probabilities, in hexadecimal. */
  public String hash() {
    return hash;
  }

  /** The probability of each of A's actions, by state. */
  double[][] on(JointModel joint) {
    List<String> states = joint.model().mdp().stateNames();
    for (String state : listed.keySet()) {
      // A policy for a whole grid also serves that grid without its overlaps.
      if (!states.contains(state) && !JointName.overlaps(state)) {
        throw mismatch("the model has no state '" + state + "'");
      }
    }
    double[][] policy = new double[states.size()][];
    Arrays.setAll(policy, state -> at(states.get(state), joint.actions(Agent.A, state)));
    return policy;
  }

  private double[] at(String state, List<String> legal) {
    double[] probabilities = new double[legal.size()];
    Map<String, Double> given = listed.get(state);
    if (given == null) {
      if (!listed.isEmpty() && legal.size() > 1) {
        throw mismatch("the policy has no action for state '" + state + "'");
      }
      Arrays.fill(probabilities, 1.0 / legal.size());
      return probabilities;
    }
    given.forEach(
        (action, probability) -> {
          if (legal.contains(action)) {
            probabilities[legal.indexOf(action)] = probability;
          } else if (probability > 0) {
            throw mismatch(
                "in state '" + state + "', A has " + legal + " but not '" + action + "'");
          }
        });
    return probabilities;
  }

  private BadInputException mismatch(String cause) {
    return new BadInputException(cause + "; give a policy that was made for this model")
        .at("--policy " + source)
        .about("policy");
  }

  @Override
  public String toString() {
    return source;
  }
}
