package org.potentia.model;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.model.Graphemes;
import org.potentia.internal.model.Spelling;

/**
 * Finds the states that a condition picks.
 *
 * <pre>
 * condition = name | all { "|" all }
 * all       = name | term { "&amp;" term }
 * term      = name | the agent's cell | variable "=" value | variable "!=" value
 * name      = a state; or else a label; or else a character of a drawn grid
 * </pre>
 */
record Conditions(Model model) {
  BitSet states(String condition) {
    BitSet named = named(condition);
    if (named != null) {
      return named;
    }
    String text = condition.strip();
    BadInputException.require(!text.isEmpty(), "the condition is empty; name a state");
    if (!text.equals(condition)) {
      return states(text);
    }
    boolean union = text.contains("|");
    if (!union && !text.contains("&")) {
      return term(text);
    }
    // Programmers double the signs.
    String[] parts = text.split(union ? "\\|\\|?" : "&&?", -1);
    BitSet states = part(parts[0], text);
    for (int i = 1; i < parts.length; i++) {
      if (union) {
        states.or(part(parts[i], text));
      } else {
        states.and(part(parts[i], text));
      }
    }
    return states;
  }

  private BitSet part(String part, String whole) {
    if (part.isBlank()) {
      throw new BadInputException("'" + whole + "' needs a condition on each side of & and |");
    }
    return states(part);
  }

  private @Nullable BitSet named(String name) {
    int state = model.mdp().findState(name);
    if (state >= 0) {
      return setOf(IntStream.of(state));
    }
    List<Integer> labelled = model.labels().get(name);
    if (labelled != null) {
      return setOf(labelled.stream().mapToInt(Integer::intValue));
    }
    Grid grid = model.grid();
    if (grid == null || Graphemes.count(name) != 1) {
      return null;
    }
    String character = Graphemes.of(name).getFirst();
    BitSet drawn = where(s -> grid.character(grid.row(s), grid.column(s)).equals(character));
    return drawn.isEmpty() ? null : drawn;
  }

  private BitSet term(String text) {
    if (model.grid() == null
        && Variable.coordinates(Spelling.asCell(text)) != null
        && model.variables().stream().anyMatch(variable -> variable.name().equals("agent"))) {
      return having(model.variable("agent"), text);
    }
    String[] sides = text.split("!=|==?", 2);
    if (sides.length < 2 || model.variables().isEmpty()) {
      throw unknown(text);
    }
    Variable variable = model.variable(sides[0].strip());
    BitSet states = having(variable, sides[1].strip());
    if (text.charAt(sides[0].length()) == '!') {
      states.flip(0, model.mdp().stateCount());
    }
    return states;
  }

  private static BitSet having(Variable variable, String value) {
    List<String> values = variable.values();
    String cell = Spelling.asCell(value);
    for (String spelling : List.of(value, cell, cell.replace(", ", ","), Spelling.asWhole(value))) {
      IntList states = variable.states(spelling);
      if (states != null) {
        return setOf(states.intStream());
      }
    }
    if (value.contains("=")) {
      throw new BadInputException(
          "the model has no state '%s=%s'; to name only some variables, join them with &"
              .formatted(variable, value));
    }
    throw new BadInputException(
        "no state has %s=%s%s; inspect lists its values, of which the first is '%s'"
            .formatted(variable, value, Spelling.hint(value, values), values.getFirst()));
  }

  private BadInputException unknown(String name) {
    for (Variable variable : model.variables()) {
      if (variable.name().equals(name) || variable.values().contains(name)) {
        String value = variable.name().equals(name) ? variable.values().getLast() : name;
        return new BadInputException(
            "'%s' is no state or label; write a condition such as %s=%s"
                .formatted(name, variable, value));
      }
    }
    var known = new ArrayList<>(model.labels().keySet());
    known.addAll(model.mdp().stateNames());
    return new BadInputException(
        "the model has no state '%s'%s; inspect lists its states, of which the first is '%s'"
            .formatted(name, Spelling.hint(name, known), model.mdp().stateName(0)));
  }

  private BitSet where(IntPredicate test) {
    return setOf(IntStream.range(0, model.mdp().stateCount()).filter(test));
  }

  private static BitSet setOf(IntStream states) {
    return states.collect(BitSet::new, BitSet::set, BitSet::or);
  }
}
