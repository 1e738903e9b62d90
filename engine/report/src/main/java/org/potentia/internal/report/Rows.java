package org.potentia.internal.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.model.Numbering;
import org.potentia.internal.table.ColumnRows;
import org.potentia.internal.table.LazyList;
import org.potentia.model.Variable;
import org.potentia.table.Table;

/**
 * What each of a job's rows is about: a state, a group of states or an event, and maybe an action.
 * Jobs on one model share it.
 *
 * @param states each row's name, less its action
 * @param variables by row
 * @param floor where the rows lie, if they are cells
 * @param mapped the variable that gives those cells; empty if the states' names do
 */
record Rows(
    Scene scene,
    List<String> states,
    Optional<Variable> actions,
    List<Variable> variables,
    BitSet absorbing,
    Optional<Floor> floor,
    String mapped) {
  static final String BOX = "box";

  private static final String ENDED = "ended";

  /** The columns that name a table's rows. */
  static List<String> keyColumns(Table table, Kind kind, Map<String, String> variableColumns) {
    List<String> keys = new ArrayList<>(kind.keys());
    keys.addAll(variableColumns.values());
    return keys.stream().filter(key -> isFilled(table, key)).toList();
  }

  /** A sweep's table has every job's columns, and leaves empty those that a job lacks. */
  static boolean isFilled(Table table, String column) {
    return table.columns().contains(column)
        && !table.rows().isEmpty()
        && IntStream.of(0, table.rows().size() - 1)
            .anyMatch(row -> !text(table, row, column).isEmpty());
  }

  private static String text(Table table, int row, String column) {
    Object cell = table.cell(row, column);
    return cell == null ? "" : cell.toString();
  }

  /** Takes the column of each variable, by its name. */
  static Rows of(Table table, Kind kind, Scene scene, Map<String, String> variableColumns) {
    int size = table.rows().size();
    if (kind == Kind.PAIR) {
      List<String> h = table.texts("state_h");
      List<String> a = table.texts("state_a");
      return new Rows(
          scene,
          new LazyList<>(size, row -> "H " + h.get(row) + ", A " + a.get(row)),
          Optional.empty(),
          List.of(),
          new BitSet(),
          Floor.ofPairs(h, a, scene.drawing()),
          "");
    }
    if (!kind.keys().contains("state")) {
      List<String> names =
          new LazyList<>(
              size,
              row ->
                  kind.keys().stream()
                      .map(key -> text(table, row, key))
                      .collect(Collectors.joining(" ")));
      return new Rows(
          scene, names, Optional.empty(), List.of(), new BitSet(), Optional.empty(), "");
    }
    List<Variable> variables = new ArrayList<>();
    variableColumns.forEach((name, column) -> variables.add(variable(name, table, column)));
    Optional<Variable> actions =
        Optional.of("action").filter(kind.keys()::contains).map(key -> variable(key, table, key));
    boolean named = isFilled(table, "state");
    List<String> states = named ? table.texts("state") : spelt(variables, size);
    Rows rows =
        new Rows(scene, states, actions, variables, new BitSet(), Optional.empty(), "").placed();
    return rows.withAbsorbing(
        scene.drawing().isPresent()
            ? rows.absorbingByDrawing()
            : row -> named && scene.absorbs().test(states.get(row)));
  }

  /** The rows of a model's states, as a rollout draws them. */
  static Rows ofStates(List<String> names, List<Variable> variables, Scene scene) {
    return new Rows(scene, names, Optional.empty(), variables, new BitSet(), Optional.empty(), "")
        .placed();
  }

  private static Variable variable(String name, Table table, String column) {
    List<@Nullable Object> cells = ColumnRows.cells(table.rows(), table.columns().indexOf(column));
    var values = new Numbering();
    int[] indices = new int[cells.size()];
    Arrays.setAll(indices, row -> values.number(Objects.toString(cells.get(row), "")));
    return Variable.of(name, values.names(), indices);
  }

  /** Names such as {@code agent=(1,2) key=held}. */
  private static List<String> spelt(List<Variable> variables, int size) {
    return new LazyList<>(
        size,
        row ->
            variables.stream()
                .map(variable -> variable.name() + "=" + variable.value(row))
                .collect(Collectors.joining(" ")));
  }

  /**
   * With the map of a variable that has cells, by choice {@code agent} if it varies; or of the
   * names.
   */
  Rows placed() {
    for (Variable variable :
        variables.stream()
            .sorted(
                Comparator.comparing((Variable each) -> each.values().size() == 1)
                    .thenComparing(each -> !each.name().equals(Scene.AGENT)))
            .toList()) {
      Optional<Floor> byValue = Floor.of(variable, size(), scene.drawing());
      if (byValue.isPresent()) {
        return new Rows(scene, states, actions, variables, absorbing, byValue, variable.name());
      }
    }
    return new Rows(
        scene, states, actions, variables, absorbing, Floor.ofNames(states, scene.drawing()), "");
  }

  private IntPredicate absorbingByDrawing() {
    Optional<Variable> ended = variable(ENDED);
    if (ended.isPresent()) {
      return row -> !List.of("no", "").contains(ended.get().value(row));
    }
    BitSet fatal = scene.drawing().orElseThrow().fatal();
    Optional<Floor> places =
        variable(Scene.AGENT)
            .map(agent -> Floor.of(agent, size(), scene.drawing()))
            .orElse(floor.filter(_ -> mapped.isEmpty()));
    return row -> places.filter(map -> map.cell(row) >= 0 && fatal.get(map.cell(row))).isPresent();
  }

  /** For joint states: those absorb in which one agent, whose places these are, cannot move. */
  Rows absorbingAt(List<String> places) {
    Drawing drawing = scene.drawing().orElse(null);
    return withAbsorbing(
        row -> {
          int[] cell = Variable.coordinates(places.get(row));
          return (drawing != null && cell != null)
              ? drawing.fatal().get(drawing.cells().index(cell[0], cell[1]))
              : scene.absorbs().test(places.get(row));
        });
  }

  Rows withAbsorbing(IntPredicate test) {
    BitSet set =
        IntStream.range(0, size()).filter(test).collect(BitSet::new, BitSet::set, BitSet::or);
    return new Rows(scene, states, actions, variables, set, floor, mapped);
  }

  int size() {
    return states.size();
  }

  boolean mapsAgent() {
    return mapped.isEmpty() || mapped.equals(Scene.AGENT);
  }

  Optional<Variable> variable(String name) {
    return variables.stream().filter(variable -> variable.name().equals(name)).findFirst();
  }

  /** The value of each variable that has only one, but for that of the map. */
  Map<String, String> constants() {
    return variables.stream()
        .filter(variable -> variable.values().size() == 1 && !variable.name().equals(mapped))
        .collect(
            Collectors.toMap(
                Variable::name,
                variable -> variable.value(0),
                (one, _) -> one,
                LinkedHashMap::new));
  }

  /** The variables in which the rows of one cell may differ. */
  List<Variable> unmapped() {
    return variables.stream()
        .filter(variable -> variable.values().size() > 1 && !variable.name().equals(mapped))
        .toList();
  }

  /** Such as {@code (0, 1): left}. */
  String name(int row) {
    return states.get(row) + actions.map(action -> ": " + action.value(row)).orElse("");
  }

  /** Some of the rows, on the same map. */
  Rows select(int[] rows) {
    return new Rows(
            scene,
            new LazyList<>(rows.length, i -> states.get(rows[i])),
            actions.map(action -> select(action, rows)),
            variables.stream().map(variable -> select(variable, rows)).toList(),
            absorbing,
            floor.map(map -> map.select(rows)),
            mapped)
        .withAbsorbing(i -> absorbing.get(rows[i]));
  }

  private static Variable select(Variable variable, int[] rows) {
    return Variable.of(
        variable.name(), variable.values(), Arrays.stream(rows).map(variable::index).toArray());
  }

  /** These rows as named by some of their variables, which must tell them apart. */
  Rows namedBy(List<String> names) {
    List<Variable> kept =
        variables.stream().filter(variable -> names.contains(variable.name())).toList();
    var renamed = new Rows(scene, spelt(kept, size()), actions, kept, absorbing, floor, mapped);
    return names.contains(mapped) ? renamed : renamed.placed();
  }

  Rows on(Floor other) {
    return new Rows(scene, states, actions, variables, absorbing, Optional.of(other), mapped);
  }

  /** These rows with one variable in place of all. */
  Rows withOnly(Variable variable) {
    return new Rows(scene, states, actions, List.of(variable), absorbing, floor, mapped);
  }

  /** The variables of a world's boxes, which are numbered by where they are now. */
  List<Variable> boxes() {
    return variables.stream()
        .filter(variable -> scene.drawing().isPresent() && variable.name().matches(BOX + "\\d+"))
        .toList();
  }

  /** These rows without a variable that has one value in all. */
  Rows without(String name) {
    List<String> others =
        variables.stream().map(Variable::name).filter(other -> !other.equals(name)).toList();
    return others.isEmpty() ? this : namedBy(others);
  }
}
