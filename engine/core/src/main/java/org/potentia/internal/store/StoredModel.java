package org.potentia.internal.store;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.potentia.internal.format.ModelWriter;
import org.potentia.internal.format.VariableColumns;
import org.potentia.internal.model.ContentHash;
import org.potentia.internal.model.Graphemes;
import org.potentia.internal.model.WorldDrawing;
import org.potentia.model.Grid;
import org.potentia.model.GridOptions;
import org.potentia.model.Mdp;
import org.potentia.model.MdpBuilder;
import org.potentia.model.Model;
import org.potentia.model.Variable;

/**
 * Enough of a model to draw it without its file: a grid's cells, a world's drawing and legend, the
 * values that its variables take, and a small model's transitions.
 *
 * <p>To draw a world, take {@link #world} here, or {@link WorldDrawing#of} from a live model; that
 * class says how each thing's place follows from the variables. Each state's own values are in the
 * results' variable columns, and in {@link Model#variables} of a live model.
 */
public final class StoredModel {
  private static final int MAX_TRANSITIONS = 5000;

  private final Members json;

  public StoredModel(Members json) {
    this.json = json;
  }

  /** The file or {@code grid:HxW}, as it was given. */
  public String source() {
    return json.text("source");
  }

  /** The {@link Model#hash}. */
  public String hash() {
    return json.text("hash");
  }

  public int stateCount() {
    return (int) json.whole("states");
  }

  /** Where the states lie, their characters and which absorb. How an agent moves is not kept. */
  public Optional<Grid> grid() {
    if (!json.has("drawing")) {
      return Optional.empty();
    }
    List<String> lines = json.texts("drawing");
    var options = GridOptions.DEFAULT.withWalls("#").withTerminal(json.text("terminal"));
    // Release 0.1.0 made a cell of each code point, even of those that are part of a character.
    long cells =
        lines.stream()
            .flatMap(line -> Graphemes.of(line).stream())
            .filter(c -> !c.equals("#"))
            .count();
    return Optional.of(
        cells == stateCount()
            ? Grid.drawn(lines, options)
            : Grid.drawn(
                lines.stream().map(this::byCodePoint).toList(), options.withTerminal("T")));
  }

  private String byCodePoint(String line) {
    String terminal = json.text("terminal");
    return line.codePoints()
        .mapToObj(c -> c == '#' ? "#" : terminal.indexOf(c) >= 0 ? "T" : ".")
        .collect(Collectors.joining());
  }

  /** The drawing and legend, if the model was a {@code .world} file. */
  public Optional<WorldDrawing> world() {
    if (!json.has("world")) {
      return Optional.empty();
    }
    var legend = new LinkedHashMap<String, String>();
    json.objects("legend").forEach(line -> legend.put(line.text("character"), line.text("things")));
    return Optional.of(WorldDrawing.ofTexts(json.texts("world"), legend));
  }

  /**
   * Each variable's {@linkplain Variable#values values}, by its name, in the model's order. A plain
   * grid lists none, and nor does a folder of release 0.1.0.
   */
  public Map<String, List<String>> variables() {
    var variables = new LinkedHashMap<String, List<String>>();
    if (json.has("variables")) {
      json.objects("variables").forEach(it -> variables.put(it.text("name"), it.texts("values")));
    }
    return variables;
  }

  /** The dynamics, unless the model is a grid or has more than 5,000 transitions. */
  public Optional<Mdp> mdp() {
    if (!json.has("transitions")) {
      return Optional.empty();
    }
    MdpBuilder builder = Mdp.builder();
    json.texts("state_names").forEach(builder::state);
    for (Members row : json.objects("transitions")) {
      builder.add(
          row.text("state"), row.text("action"), row.text("next_state"), row.number("probability"));
    }
    return Optional.of(builder.build());
  }

  /** The names of the states that no action leaves, in a model without a drawing. */
  public List<String> absorbing() {
    return json.has("absorbing")
        ? json.texts("absorbing")
        : mdp().map(StoredModel::absorbing).orElse(List.of());
  }

  private static List<String> absorbing(Mdp mdp) {
    return IntStream.range(0, mdp.stateCount())
        .filter(mdp::isAbsorbing)
        .mapToObj(mdp::stateName)
        .toList();
  }

  static Map<String, Object> toJson(String source, Model model) {
    Map<String, Object> json = Members.versioned();
    json.put("source", source);
    json.put("hash", model.hash());
    json.put("states", model.mdp().stateCount());
    Grid grid = model.grid();
    if (grid != null) {
      json.put("drawing", drawing(grid));
      json.put(
          "terminal",
          grid.legend().stream()
              .filter(symbol -> symbol.role() == Grid.Role.ABSORBING)
              .map(Grid.Symbol::character)
              .collect(Collectors.joining()));
    } else if (model.mdp().transitionCount() <= MAX_TRANSITIONS) {
      json.put("state_names", model.mdp().stateNames());
      json.put("transitions", new ModelWriter(model.mdp()).transitions());
    } else if (WorldDrawing.of(model).isEmpty()) {
      json.put("absorbing", absorbing(model.mdp()));
    }
    WorldDrawing.of(model).ifPresent(world -> putWorld(world, json));
    if (VariableColumns.areShown(model)) {
      json.put(
          "variables",
          model.variables().stream()
              .map(variable -> pair("name", variable.name(), "values", variable.values()))
              .toList());
    }
    return json;
  }

  private static void putWorld(WorldDrawing world, Map<String, Object> json) {
    json.put("world", world.rows());
    json.put(
        "legend",
        world.legendTexts().entrySet().stream()
            .map(line -> pair("character", line.getKey(), "things", line.getValue()))
            .toList());
  }

  /** In a fixed order, so that the same model gives the same bytes. */
  private static Map<String, Object> pair(String key, Object value, String other, Object second) {
    return new TreeMap<>(Map.of(key, value, other, second));
  }

  /** Covers more than the hash does, because rewards can be given by character and by label. */
  static String id(Model model) {
    List<String> facts = new ArrayList<>(List.of(model.hash()));
    new TreeMap<>(model.labels()).forEach((label, states) -> facts.add(label + "=" + states));
    Grid grid = model.grid();
    if (grid != null) {
      facts.addAll(drawing(grid));
    }
    WorldDrawing.of(model).ifPresent(world -> facts.add(world.rows() + " " + world.legendTexts()));
    return Task.digest(facts);
  }

  /**
   * What else decides the results of a job with these options: the variables that they may refer
   * to, where the {@link #id} does not cover those already. They cannot join it, because release
   * 0.1.0 read such files, a {@code .drn} with valuations for one, and stored them under that id.
   */
  static List<String> variablesUsed(Model model, Map<String, Object> options) {
    if (model.namesGiveVariables()) {
      return List.of();
    }
    String text = options.values().toString().replaceAll("\\s*[!=]?=\\s*", "=");
    boolean grouped =
        options.containsKey("by") || text.contains("by(") || text.contains("features(");
    var facts = new ArrayList<String>();
    for (Variable variable : model.variables()) {
      String name = variable.name();
      // The labels, which are in the id, may have x=3 already, or a goal to give rewards to.
      boolean compared =
          !model.labels().containsKey(name + "=" + variable.value(0))
              && (model.labels().containsKey(name)
                  ? variable.values().stream().anyMatch(value -> text.contains(name + "=" + value))
                  : Pattern.compile("(?<!\\w)" + Pattern.quote(name + "=")).matcher(text).find());
      if (grouped || compared) {
        facts.add(fact(model, variable));
      }
    }
    return facts;
  }

  static String variablesId(Model model) {
    return model.namesGiveVariables()
        ? ""
        : Task.digest(model.variables().stream().map(variable -> fact(model, variable)).toList());
  }

  private static String fact(Model model, Variable variable) {
    int[] indices = IntStream.range(0, model.mdp().stateCount()).map(variable::index).toArray();
    return variable + " " + new ContentHash().add(variable.values()).add(indices).hex();
  }

  /** Whether this lists the variables that the model's tables show. */
  boolean hasVariablesOf(Model model) {
    List<Variable> shown = VariableColumns.areShown(model) ? model.variables() : List.of();
    return variables()
        .equals(shown.stream().collect(Collectors.toMap(Variable::name, Variable::values)));
  }

  /** With {@code #} for every wall, and for nothing else. */
  private static List<String> drawing(Grid grid) {
    return IntStream.range(0, grid.height()).mapToObj(row -> line(grid, row)).toList();
  }

  private static String line(Grid grid, int row) {
    var line = new StringBuilder();
    for (int column = 0; column < grid.width(); column++) {
      String drawn = grid.character(row, column);
      line.append(grid.state(row, column) == Grid.WALL ? "#" : drawn.equals("#") ? "♯" : drawn);
    }
    return line.toString();
  }
}
