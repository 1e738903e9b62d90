package org.potentia.internal.model;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.potentia.model.Model;

/**
 * The drawing and legend of a {@code .world} file: all that a figure needs beside the states'
 * variables. {@link #of} has it from a live model, and {@code StoredModel.world()} from a result
 * folder.
 *
 * <p>{@link #things} lists what is drawn where at the start. The kinds and their variables are
 * those of docs/worlds.md:
 *
 * <ul>
 *   <li>An {@code agent}, {@code box}, {@code key}, {@code patrol} or {@code ghost} is wherever its
 *       variable says: a cell, or else {@code gone} or {@code held}.
 *   <li>A {@code vase}, {@code button} or {@code door} stays in its cell, and its variable says how
 *       it is. Without {@code moves = turns} a door has none: it is open while a key drawn as its
 *       argument is {@code held}.
 *   <li>A {@code wall}, {@code belt}, {@code end} or {@code floor} has no variable of its own.
 * </ul>
 *
 * While a button is {@code pressed}, the cells drawn as its argument are plain floor.
 *
 * @param rows a character (a grapheme cluster) for each cell: {@code #} for a wall, a space or
 *     {@code .} for floor, or one of the legend's. Short rows end in walls
 * @param legend what each character stands for
 */
public record WorldDrawing(List<String> rows, Map<String, List<Entry>> legend) {
  /** The key of the rows among the model's details. */
  public static final String ROWS = "drawing";

  private static final String LEGEND = "legend";

  /**
   * One thing in a line of the legend, such as {@code belt(right)}.
   *
   * @param argument empty if there is none
   */
  public record Entry(String kind, String argument) {
    /** The inverse of {@link #toString}. */
    static Entry of(String text) {
      int open = text.indexOf('(');
      return open < 0
          ? new Entry(text, "")
          : new Entry(text.substring(0, open), text.substring(open + 1, text.length() - 1));
    }

    @Override
    public String toString() {
      return argument.isEmpty() ? kind : kind + "(" + argument + ")";
    }
  }

  /**
   * A thing in its cell at the start.
   *
   * @param name that of its variable, if it has one: {@code vase}, or {@code vase2} among several
   */
  public record Drawn(
      String kind, String argument, String name, String character, int row, int column) {}

  /** The drawing of a model that was read from a {@code .world} file. */
  @SuppressWarnings("unchecked") // As addTo left them.
  public static Optional<WorldDrawing> of(Model model) {
    return model.details().get(ROWS) instanceof List<?> rows
            && model.details().get(LEGEND) instanceof Map<?, ?> legend
        ? Optional.of(ofTexts((List<String>) rows, (Map<String, String>) legend))
        : Optional.empty();
  }

  /** The inverse of {@link #legendTexts}. */
  public static WorldDrawing ofTexts(List<String> rows, Map<String, String> texts) {
    var legend = new LinkedHashMap<String, List<Entry>>();
    texts.forEach(
        (character, text) ->
            legend.put(character, List.of(text.split(", ", -1)).stream().map(Entry::of).toList()));
    return new WorldDrawing(rows, legend);
  }

  /** Each character's things as a file has them, such as {@code box, belt(right)}. */
  public Map<String, String> legendTexts() {
    var texts = new LinkedHashMap<String, String>();
    legend.forEach(
        (character, entries) ->
            texts.put(
                character,
                entries.stream().map(Entry::toString).collect(Collectors.joining(", "))));
    return texts;
  }

  /** The model with this among its details. */
  public Model addTo(Model model) {
    return model.withDetail(ROWS, List.copyOf(rows)).withDetail(LEGEND, legendTexts());
  }

  public int height() {
    return rows.size();
  }

  public int width() {
    return rows.stream().mapToInt(Graphemes::count).max().orElse(0);
  }

  /** Everything that the legend puts in a cell, in reading order. */
  public List<Drawn> things() {
    var found = new ArrayList<Drawn>();
    var counts = new LinkedHashMap<String, Integer>();
    for (int row = 0; row < rows.size(); row++) {
      List<String> cells = Graphemes.of(rows.get(row));
      for (int column = 0; column < cells.size(); column++) {
        for (Entry entry : legend.getOrDefault(cells.get(column), List.of())) {
          String name = entry.kind + counts.merge(entry.kind, 1, Integer::sum);
          found.add(new Drawn(entry.kind, entry.argument, name, cells.get(column), row, column));
        }
      }
    }
    found.replaceAll(
        it ->
            counts.getOrDefault(it.kind, 0) > 1
                ? it
                : new Drawn(it.kind, it.argument, it.kind, it.character, it.row, it.column));
    return found;
  }
}
