package org.potentia.internal.format.grid;

import static org.potentia.internal.format.grid.DrawnLines.RULE;

import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.potentia.internal.model.Graphemes;
import org.potentia.internal.model.Messages;
import org.potentia.model.BadInputException;
import org.potentia.model.Grid;
import org.potentia.model.GridOptions;

/** Finds the text above and below a drawing, such as a title or a legend. */
final class DrawingTitles {
  private static final Pattern LETTERS = Pattern.compile("\\p{L}{2,}");

  /** Such as {@code 5 7} for the size, or {@code ; 12} for the level. */
  private static final Pattern NUMBERING = Pattern.compile("(?:;|//|\\p{L}{0,2})[ \\dx,]*\\d");

  /** The index of the nearest line of text above the drawing, or -1. */
  final int above;

  /** The index of the nearest line of text below the drawing, or the number of lines. */
  final int below;

  private final Path file;
  private final List<String> text;
  private final GridOptions options;

  DrawingTitles(Path file, List<String> text, GridOptions options) {
    this.file = file;
    this.text = text;
    this.options = options;
    int first = 0;
    int last = text.size();
    while (first < last && (text.get(first).isBlank() || mayBeTitle(text.get(first)))) {
      first++;
    }
    while (first < last && (text.get(last - 1).isBlank() || mayBeCaption(text.get(last - 1)))) {
      last--;
    }
    DrawnLines core =
        DrawnLines.of(
            text.subList(first, last).stream().filter(line -> !line.isEmpty()).toList(), options);
    above = first == last ? -1 : firstTitle(core, first - 1, -1);
    below = first == last ? text.size() : firstTitle(core, last, 1);
  }

  List<String> notes() {
    return IntStream.of(above, below)
        .filter(i -> i >= 0 && i < text.size())
        .mapToObj(
            i ->
                "the text on line %s, %s, is not part of the drawing"
                    .formatted(i + 1, Messages.quote(text.get(i).strip())))
        .toList();
  }

  /** Going out from the lines that are surely drawn: the first of text, or else the file's edge. */
  private int firstTitle(DrawnLines core, int from, int step) {
    int i = from;
    for (boolean gap = false; i >= 0 && i < text.size(); i += step) {
      if (text.get(i).isBlank()) {
        gap = true;
      } else if (gap || isTitle(core, i)) {
        break;
      }
    }
    return i;
  }

  /** Judges a line of letters or digits that touches the drawing. */
  private boolean isTitle(DrawnLines core, int index) {
    String line = text.get(index);
    DrawnLines stripped = core.map(String::strip);
    boolean closed = core.isEnclosed() || (core.isLake() && core.lines().size() > 1);
    if (Graphemes.count(line.strip()) == stripped.width()
        || Graphemes.count(line) == core.width()) {
      return (closed && mayBeCaption(line))
          || line.contains("```")
          || (line.strip().contains(" ") && !stripped.hasSpace());
    }
    if (closed || (stripped.isRectangle() && core.lines().size() > 1)) {
      return true;
    }
    throw new BadInputException(
            "this line could be a title or a row; part a title from the drawing by an empty line, or fill a row out to its width")
        .at(file.toString(), index + 1);
  }

  private boolean mayBeTitle(String line) {
    return mayBeCaption(line) || NUMBERING.matcher(line.strip()).matches();
  }

  private boolean mayBeCaption(String line) {
    String bare = line.strip();
    return hasWord(line)
        || (RULE.matcher(bare).matches()
            && !options.namedCharacters().contains(bare.substring(0, 1)));
  }

  /** Whether letters follow one another as in a word: not those of a lake, walls, or few kinds. */
  private boolean hasWord(String line) {
    String unmarked = line;
    for (String named : options.namedCharacters()) {
      unmarked = unmarked.replace(named, "");
    }
    return LETTERS
        .matcher(unmarked)
        .results()
        .map(MatchResult::group)
        .filter(word -> !Grid.isFrozenLake(List.of(word)))
        .anyMatch(
            word -> {
              long kinds = word.codePoints().distinct().count();
              int least = Character.isIdeographic(word.codePointAt(0)) ? 2 : 3;
              return kinds >= least && 2 * kinds > Math.min(word.length(), 12);
            });
  }
}
