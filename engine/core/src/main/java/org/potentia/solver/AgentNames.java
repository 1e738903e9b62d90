package org.potentia.solver;

import static org.potentia.model.BadInputException.require;

import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.potentia.internal.format.Numbers;
import org.potentia.internal.model.Spelling;

/** Reads the values of {@code --agent}. */
final class AgentNames {
  private static final Pattern CALL = Pattern.compile("([a-z]+)\\s*(?:\\((.*)\\))?");
  private static final List<String> KINDS = List.of("optimal", "boltzmann", "epsilon", "lookahead");

  private AgentNames() {}

  static PolicyGenerator parse(String text) {
    Matcher call = CALL.matcher(text.strip().toLowerCase(Locale.ROOT));
    String kind = call.matches() ? call.group(1) : text;
    String refusal =
        "--agent %s is unknown%s; use optimal, boltzmann(T), epsilon(E) or lookahead(H)"
            .formatted(text, KINDS.contains(kind) ? "" : Spelling.hint(kind, KINDS));
    require(call.matches() && KINDS.contains(kind), refusal);
    require(kind.equals("optimal") == (call.group(2) == null), refusal);
    if (kind.equals("optimal")) {
      return PolicyGenerator.OPTIMAL;
    }
    double number = Numbers.parseOrNaN(call.group(2).strip()) + 0.0;
    require(!Double.isNaN(number), "--agent " + text + ": give one number in the brackets");
    return switch (kind) {
      case "boltzmann" -> new PolicyGenerator.Boltzmann(number);
      case "epsilon" -> new PolicyGenerator.EpsilonGreedy(number);
      default -> {
        require(number == (int) number, "--agent " + text + ": give a whole number of steps");
        yield new PolicyGenerator.FiniteHorizon((int) number);
      }
    };
  }
}
