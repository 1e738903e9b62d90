package org.potentia.internal.format;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.model.WorldDrawing;
import org.potentia.model.Grid;
import org.potentia.model.Mdp;
import org.potentia.model.Model;
import org.potentia.model.Pomdp;
import org.potentia.model.Variable;
import org.potentia.table.Table;

/** Shows how a model was understood. */
public final class Inspection {
  private static final int MAX_NAMES = 12;
  private static final String SEPARATOR = "; ";

  private Inspection() {}

  public static Map<String, Object> facts(Model model) {
    Mdp mdp = model.mdp();
    Pomdp pomdp = model.pomdp();
    var facts = new LinkedHashMap<String, Object>();
    facts.put("states", mdp.stateCount());
    facts.put("actions", mdp.mostChoices());
    facts.put("observations", pomdp == null ? 0 : pomdp.observationCount());
    facts.put("transitions", mdp.givenTransitionCount());
    facts.put("choices", mdp.choiceCount());
    facts.put("absorbing", mdp.absorbingCount());
    facts.put("deterministic", mdp.isDeterministic());
    Grid grid = model.grid();
    if (grid != null) {
      facts.put("height", grid.height());
      facts.put("width", grid.width());
      facts.put("characters", legend(grid));
    }
    if (pomdp != null) {
      facts.put("observation_names", firstFew(pomdp.observationNames()));
      pomdp
          .start()
          .ifPresent(
              start -> facts.put("start_states", Arrays.stream(start).filter(p -> p > 0).count()));
    }
    if (!model.labels().isEmpty()) {
      facts.put("labels", firstFew(List.copyOf(model.labels().keySet())));
    }
    WorldDrawing.of(model)
        .ifPresent(
            world -> {
              facts.put("height", world.height());
              facts.put("width", world.width());
            });
    facts.putAll(model.details());
    facts.remove(WorldDrawing.ROWS);
    facts.put("hash", model.hash());
    if (VariableColumns.areShown(model)) {
      var variables = new LinkedHashMap<String, List<String>>();
      model.variables().forEach(variable -> variables.put(variable.name(), values(variable)));
      facts.put("variables", variables);
    }
    return facts;
  }

  private static List<String> firstFew(List<String> names) {
    if (names.size() <= MAX_NAMES) {
      return names;
    }
    var few = new ArrayList<>(names.subList(0, MAX_NAMES));
    few.add("(" + (names.size() - MAX_NAMES) + " more)");
    return few;
  }

  /** The last is kept, since a word such as {@code gone} comes after all the cells. */
  private static List<String> values(Variable variable) {
    List<String> values = variable.values();
    var few = new ArrayList<>(firstFew(values.subList(0, values.size() - 1)));
    few.add(values.getLast());
    return few;
  }

  private static Table legend(Grid grid) {
    var rows = new ArrayList<List<@Nullable Object>>();
    for (Grid.Symbol symbol : grid.legend()) {
      String role = symbol.role().name().toLowerCase(Locale.ROOT);
      rows.add(Table.row(symbol.character(), role, symbol.count()));
    }
    return new Table(List.of("character", "became", "count"), rows);
  }

  public static Table states(Model model) {
    Mdp mdp = model.mdp();
    Pomdp pomdp = model.pomdp();
    double[] start = pomdp == null ? null : pomdp.start().orElse(null);
    Map<Integer, StringJoiner> labels = labels(model);
    Table table =
        Table.lazy(
            List.of("state", "actions", "labels", "start"),
            mdp.stateCount(),
            state ->
                Table.row(
                    mdp.stateName(state),
                    actions(mdp, state),
                    Objects.toString(labels.get(state), ""),
                    start == null ? null : start[state]));
    return VariableColumns.append(table, model, state -> state);
  }

  private static String actions(Mdp mdp, int state) {
    var actions = new StringJoiner(SEPARATOR);
    for (int choice = mdp.firstChoice(state); choice < mdp.endChoice(state); choice++) {
      actions.add(mdp.actionName(choice));
    }
    return actions.toString();
  }

  private static Map<Integer, StringJoiner> labels(Model model) {
    Map<Integer, StringJoiner> labels = new HashMap<>();
    for (var label : model.labels().entrySet()) {
      for (int state : label.getValue()) {
        labels.computeIfAbsent(state, _ -> new StringJoiner(SEPARATOR)).add(label.getKey());
      }
    }
    return labels;
  }
}
