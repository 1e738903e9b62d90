package org.potentia.internal.report;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.potentia.internal.model.Numbering;
import org.potentia.model.BadInputException;
import org.potentia.model.Mdp;
import org.potentia.model.MdpBuilder;
import org.potentia.model.Model;
import org.potentia.model.Variable;

/** The states that {@code --states} picks for the curves. */
final class StateChoice {
  private final List<String> conditions;
  private final Map<Rows, BitSet> known = Collections.synchronizedMap(new IdentityHashMap<>());

  StateChoice(List<String> conditions) {
    this.conditions = conditions;
  }

  boolean isGiven() {
    return !conditions.isEmpty();
  }

  /** Refuses a condition that picks nothing in any of these tables. */
  void check(List<Rows> tables) {
    for (String condition : conditions) {
      Set<Rows> tried = Collections.newSetFromMap(new IdentityHashMap<>());
      BadInputException fault =
          new BadInputException("no row meets '" + condition + "'; loosen it");
      boolean met = false;
      for (int i = 0; i < tables.size() && !met; i++) {
        try {
          met = tried.add(tables.get(i)) && !pick(tables.get(i), condition).isEmpty();
        } catch (BadInputException e) {
          fault = e;
        }
      }
      if (!met) {
        throw fault.at("--states").about("states");
      }
    }
  }

  /** The rows that meet any of the conditions; all, if none is given. */
  IntStream rows(Rows rows) {
    return isGiven()
        ? known.computeIfAbsent(rows, this::pick).stream()
        : IntStream.range(0, rows.size());
  }

  private BitSet pick(Rows rows) {
    var picked = new BitSet();
    for (String condition : conditions) {
      try {
        picked.or(pick(rows, condition));
      } catch (BadInputException _) {
        // The check has found that it is about another of the sweep's models.
      }
    }
    return picked;
  }

  /** Asks a model that has the rows' states, their variables and characters, and no dynamics. */
  private static BitSet pick(Rows rows, String condition) {
    var names = new Numbering();
    int[] stateOf =
        IntStream.range(0, rows.size()).map(row -> names.number(rows.states().get(row))).toArray();
    int[] rowOf = new int[names.names().size()];
    IntStream.range(0, rows.size()).forEach(row -> rowOf[stateOf[row]] = row);
    MdpBuilder builder = Mdp.builder();
    names.names().forEach(name -> builder.add(name, "stay", name, 1));
    List<Variable> variables = new ArrayList<>(rows.select(rowOf).variables());
    Map<String, List<Integer>> labels = new LinkedHashMap<>();
    Floor floor =
        rows.floor().filter(map -> rows.mapsAgent() && !map.cells().panelled()).orElse(null);
    Drawing drawing = rows.scene().drawing().orElse(null);
    for (int state = 0; floor != null && drawing != null && state < rowOf.length; state++) {
      if (floor.cell(rowOf[state]) != Floor.NOWHERE) {
        labels
            .computeIfAbsent(
                drawing.characters().apply(floor.cell(rowOf[state])), _ -> new ArrayList<>())
            .add(state);
      }
    }
    if (variables.isEmpty() && floor != null) {
      variables.add(
          Variable.of(Scene.AGENT, names.names(), IntStream.range(0, rowOf.length).toArray()));
    }
    var states = new BitSet();
    IntStream.of(
            Model.of(builder.build()).withVariables(variables).withLabels(labels).states(condition))
        .forEach(states::set);
    return IntStream.range(0, rows.size())
        .filter(row -> states.get(stateOf[row]))
        .collect(BitSet::new, BitSet::set, BitSet::or);
  }
}
