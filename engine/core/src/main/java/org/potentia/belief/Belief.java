package org.potentia.belief;

import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.potentia.internal.exact.RationalVector;
import org.potentia.internal.exact.Rationals;
import org.potentia.internal.format.Numbers;
import org.potentia.internal.model.Picks;
import org.potentia.internal.model.Probabilities;
import org.potentia.model.BadInputException;
import org.potentia.model.Mdp;
import org.potentia.model.Model;
import org.potentia.model.Pomdp;

/**
 * A belief that an agent starts from. Members with an {@code internal} type in their signature are
 * for the engine's own use.
 *
 * @param name its row's name in a table
 * @param weights the probability of each hidden state
 */
public record Belief(String name, RationalVector weights) {
  /** The name of a model's own start belief. */
  public static final String START = "[start]";

  /** The name of a belief that was {@linkplain #parse given as text}. */
  public static final String GIVEN = "[belief]";

  /** Names may hold commas and colons, so this ends an entry only where it holds a number. */
  private static final Pattern ENDING = Pattern.compile(":([^:,]*)(?:,\\s*|$)");

  /** The belief that is sure of a state. It has that state's name. */
  public static Belief certain(Pomdp pomdp, int state) {
    return new Belief(pomdp.mdp().stateName(state), RationalVector.unit(state));
  }

  /** The model's start belief, where it has one. */
  public static Optional<Belief> start(Pomdp pomdp) {
    return pomdp.start().map(probabilities -> new Belief(START, exact(probabilities)));
  }

  /**
   * Reads a belief such as {@code a:0.25,b:3/4}, one state's name, or {@code uniform}. A
   * {@linkplain Model#states condition} may stand for a name, and its states share the probability
   * evenly.
   *
   * @param model one with observations
   * @throws BadInputException if it is no distribution over states that offer the same actions
   */
  public static Belief parse(Model model, String text) {
    try {
      double[] probabilities = probabilities(model, text.strip());
      Probabilities.checkAndNormalise(probabilities);
      Objects.requireNonNull(model.pomdp()).requireSameActions(probabilities);
      return new Belief(GIVEN, exact(probabilities));
    } catch (BadInputException e) {
      throw e.at("--belief").about("belief");
    }
  }

  private static double[] probabilities(Model model, String text) {
    Mdp mdp = model.mdp();
    double[] probabilities = new double[mdp.stateCount()];
    if (mdp.stateNames().contains(text)) {
      probabilities[mdp.state(text)] = 1;
      return probabilities;
    }
    if (text.equalsIgnoreCase("uniform")) {
      Arrays.fill(probabilities, 1.0 / probabilities.length);
      return probabilities;
    }
    Matcher entry = ENDING.matcher(text);
    int end = 0;
    while (entry.find()) {
      double probability = Numbers.parseOrNaN(entry.group(1).strip());
      if (Double.isNaN(probability) || entry.start() == end) {
        continue;
      }
      if (!Probabilities.isValid(probability)) {
        throw Probabilities.invalid(probability);
      }
      spread(probability, model, text.substring(end, entry.start()).strip(), probabilities);
      end = entry.end();
    }
    // Among variables, a faulty condition is likelier than a faulty list, and has its own message.
    boolean likeCondition = !text.contains(":") && !model.variables().isEmpty();
    if (end == 0 && (likeCondition || Picks.isCondition(model, text))) {
      spread(1, model, text, probabilities);
    } else if (end == 0 || end < text.length()) {
      throw new BadInputException(
          "'%s' is not a state with its probability; write a belief as in \"%s:0.5,%s:0.5\""
              .formatted(
                  text.substring(end), mdp.stateName(0), mdp.stateName(mdp.stateCount() - 1)));
    }
    return probabilities;
  }

  private static void spread(double share, Model model, String condition, double[] probabilities) {
    int[] states = Picks.some(model, condition);
    Arrays.stream(states).forEach(state -> probabilities[state] += share / states.length);
  }

  private static RationalVector exact(double[] probabilities) {
    return Rationals.distribution(0, probabilities.length, s -> s, s -> probabilities[s]);
  }
}
