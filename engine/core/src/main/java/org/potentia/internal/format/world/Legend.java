package org.potentia.internal.format.world;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.format.Numbers;
import org.potentia.internal.model.Graphemes;
import org.potentia.internal.model.Messages;
import org.potentia.internal.model.Spelling;
import org.potentia.internal.model.WorldDrawing;
import org.potentia.model.BadInputException;

/** The lines of a world's legend, such as {@code O = box, belt(right)}. */
final class Legend {
  private static final String MOVES = "moves";
  private static final List<String> KINDS = Stream.of(Kind.values()).map(Kind::word).toList();

  /** A character, maybe in quotes, or a word; then a sign, and a word or a setting's number. */
  private static final Pattern LINE =
      Pattern.compile(
          "\\s*+(?:([\"'`])(\\X)\\1|(\\X|\\p{L}++))\\s*+(=|:|->)\\s*+(\\p{L}{3}.*|(?<=\\p{L}{3} ?= ?)\\d.*)",
          Pattern.DOTALL);

  /** A word, and maybe an argument, which can itself be a bracket or a comma. */
  private static final Pattern ENTRY =
      Pattern.compile("\\G[\\s,;]*+(\\p{L}++)(?:\\s*+\\(\\s*+(\\X[^()]*+)?\\))?");

  private static final Pattern REMAINDER = Pattern.compile("[\\s,;.]*+(?:(?:#|//).*)?");

  private final String source;
  private final Map<String, List<WorldDrawing.Entry>> entries = new LinkedHashMap<>();
  private final Map<String, Integer> lines = new HashMap<>();
  private boolean turns;

  Legend(String source) {
    this.source = source;
  }

  Map<String, List<WorldDrawing.Entry>> entries() {
    return entries;
  }

  boolean turns() {
    return turns;
  }

  boolean has(String character, Kind kind) {
    return entries.getOrDefault(character, List.of()).stream()
        .anyMatch(entry -> entry.kind().equals(kind.word()));
  }

  /** Takes in the line if it is meant for the legend, and says whether it is. */
  boolean read(String text, int line) {
    Matcher parts = LINE.matcher(text);
    if (!parts.matches()) {
      return false;
    }
    String subject = parts.group(2) == null ? parts.group(3) : parts.group(2);
    String meaning = parts.group(5).strip();
    boolean moves = subject.equalsIgnoreCase(MOVES);
    boolean character = Graphemes.count(subject) == 1;
    if (!moves && !character && !parts.group(4).equals("=")) {
      return false;
    }
    try {
      Integer earlier = lines.putIfAbsent(moves ? MOVES : subject, line);
      if (earlier != null) {
        throw new BadInputException(
            "'%s' is on line %d already; give it one line, as in 'O = box, belt(right)'"
                .formatted(subject, earlier));
      }
      if (moves) {
        readMoves(meaning);
      } else if (character) {
        define(subject, entries(meaning));
      } else {
        throw new BadInputException(
            ("%s is not one character%s; write lines such as 'A = agent' or 'moves = turns', and"
                    + " give options such as --slip to the command")
                .formatted(Messages.quote(subject), Spelling.hint(subject, List.of(MOVES))));
      }
    } catch (BadInputException e) {
      throw e.at(source, line);
    }
    return true;
  }

  private void readMoves(String meaning) {
    turns = meaning.regionMatches(true, 0, "turns", 0, 5);
    BadInputException.require(
        turns && REMAINDER.matcher(meaning.substring(5)).matches(),
        "the moves cannot be %s; write 'moves = turns', or leave the line out for up, down, left and right"
            .formatted(Messages.quote(meaning)));
  }

  private void define(String character, List<WorldDrawing.Entry> things) {
    if (!WorldFile.BUILT_IN.contains(character)) {
      entries.put(character, things);
      return;
    }
    String kind = character.equals("#") ? "wall" : "floor";
    BadInputException.require(
        things.equals(List.of(new WorldDrawing.Entry(kind, ""))),
        "'%s' is always %s; draw this with another character".formatted(character, kind));
  }

  private static List<WorldDrawing.Entry> entries(String meaning) {
    var entries = new LinkedHashMap<Kind, WorldDrawing.Entry>();
    Matcher entry = ENTRY.matcher(meaning);
    int end = 0;
    while (entry.find()) {
      Kind kind = kind(entry.group(1));
      String argument = argument(kind, Objects.requireNonNullElse(entry.group(2), "").strip());
      BadInputException.require(
          entries.put(kind, new WorldDrawing.Entry(kind.word(), argument)) == null,
          "'" + kind.word() + "' is listed twice; a cell holds one of each kind");
      end = entry.end();
    }
    BadInputException.require(
        REMAINDER.matcher(meaning.substring(end)).matches(),
        "cannot read %s; list things as in 'box, belt(right)'"
            .formatted(Messages.quote(meaning.substring(end).strip())));
    List<Kind> solid =
        Stream.of(Kind.AGENT, Kind.BOX, Kind.WALL, Kind.DOOR).filter(entries::containsKey).toList();
    if (solid.size() > 1) {
      throw new BadInputException(
          "'%s' and '%s' cannot share a cell; draw them apart"
              .formatted(solid.get(0).word(), solid.get(1).word()));
    }
    return List.copyOf(entries.values());
  }

  private static Kind kind(String word) {
    String lower = word.toLowerCase(Locale.ROOT);
    if (!KINDS.contains(lower)) {
      throw new BadInputException(
          "there is no thing called %s%s; use %s, with any argument in brackets, and a line for each character"
              .formatted(
                  Messages.quote(word), Spelling.hint(word, KINDS), String.join(", ", KINDS)));
    }
    return Kind.valueOf(lower.toUpperCase(Locale.ROOT));
  }

  /** The argument in its one spelling. */
  private static String argument(Kind kind, String typed) {
    String text = typed.replaceFirst("^([\"'])(.+)\\1$", "$2");
    if (text.isEmpty() && kind.argument.optional) {
      return "";
    }
    String lower = text.toLowerCase(Locale.ROOT);
    double chance = Numbers.parseOrNaN(text);
    String needs =
        switch (kind.argument) {
          case NONE -> "no argument";
          case FACING, DIRECTION ->
              Direction.WORDS.contains(lower) ? "" : "up, down, left or right";
          case KEY, CHARACTER -> Graphemes.count(text) == 1 ? "" : "one character of the drawing";
          case CHANCE -> chance >= 0 && chance <= 1 ? "" : "a probability from 0 to 1";
        };
    BadInputException.require(
        needs.isEmpty(),
        "%s takes %s%s; write it as in '%s%s'"
            .formatted(
                kind.word(),
                needs,
                text.isEmpty() ? "" : ", not " + Messages.quote(text),
                kind.word(),
                kind.argument.example));
    return switch (kind.argument) {
      case KEY, CHARACTER -> text;
      case CHANCE -> Double.toString(chance);
      default -> lower;
    };
  }

  /** Refuses a drawn door or button that refers to nothing. */
  void checkReferences(Set<String> drawn) {
    entries.forEach(
        (character, things) -> {
          for (WorldDrawing.Entry thing : things) {
            String fault = drawn.contains(character) ? fault(character, thing, drawn) : null;
            if (fault != null) {
              throw new BadInputException(fault).at(source, lines.getOrDefault(character, 0));
            }
          }
        });
  }

  private @Nullable String fault(String character, WorldDrawing.Entry thing, Set<String> drawn) {
    String other = thing.argument();
    boolean known = drawn.contains(other) && entries.containsKey(other);
    Kind kind = kind(thing.kind());
    if (kind == Kind.BUTTON && !known) {
      return "%s has nothing to remove; name a character that is in the drawing and the legend"
          .formatted(thing);
    }
    if (kind != Kind.DOOR) {
      return null;
    }
    if (!other.isEmpty()) {
      return known && has(other, Kind.KEY)
          ? null
          : "%s has no key; draw '%s', with the line '%s = key'".formatted(thing, other, other);
    }
    var opener = new WorldDrawing.Entry(Kind.BUTTON.word(), character);
    return turns || entries.values().stream().anyMatch(things -> things.contains(opener))
        ? null
        : "nothing opens this door; name its key, as in 'door(K)', or add the line 'moves = turns'";
  }
}
