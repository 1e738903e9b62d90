package org.potentia.internal.store;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.potentia.internal.format.ModelWriter;
import org.potentia.internal.model.Graphemes;
import org.potentia.model.Grid;
import org.potentia.model.GridOptions;
import org.potentia.model.Mdp;
import org.potentia.model.MdpBuilder;
import org.potentia.model.Model;

/**
 * Enough of a model to draw it without its file: a grid's cells, or a small model's transitions.
 */
public final class StoredModel {
  private static final int MAX_TRANSITIONS = 5000;

  private final Members json;

  StoredModel(Members json) {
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
    }
    return json;
  }

  /** Covers more than the hash does, because rewards can be given by character and by label. */
  static String id(Model model) {
    List<String> facts = new ArrayList<>(List.of(model.hash()));
    new TreeMap<>(model.labels()).forEach((label, states) -> facts.add(label + "=" + states));
    Grid grid = model.grid();
    if (grid != null) {
      facts.addAll(drawing(grid));
    }
    return Task.digest(facts);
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
