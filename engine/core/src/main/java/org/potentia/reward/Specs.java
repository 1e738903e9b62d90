package org.potentia.reward;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.potentia.internal.format.Numbers;
import org.potentia.internal.model.Spelling;
import org.potentia.model.BadInputException;

/**
 * Reads specs.
 *
 * <pre>
 * spec         = file | distribution { ";" clause }
 * distribution = word [ "(" number { "," number } ")" ]
 * clause       = name "=" distribution | "same(" name { "," name } ")" | "not_all_equal"
 * name         = text with balanced brackets | '"' text, with each '"' doubled '"'
 * </pre>
 *
 * Every command reads one as it starts, so the path of a good spec has no regular expression.
 */
final class Specs {
  static final String SAME = "same";
  static final String NOT_ALL_EQUAL = "not_all_equal";

  private Specs() {}

  static Rewards parse(String spec, Path folder) {
    String text = spec.strip();
    try {
      if (RewardFile.isFileName(text)) {
        return Rewards.file(folder.resolve(text));
      }
      List<String> clauses = split(text, ';');
      Rewards base = distribution(clauses.getFirst());
      return clauses.size() == 1 ? base : amend(base, clauses.subList(1, clauses.size()));
    } catch (InvalidPathException e) {
      throw new BadInputException("--rewards: the file's name cannot be used; rename it", e);
    } catch (BadInputException e) {
      throw e.at("--rewards");
    }
  }

  /** A name as a spec writes it: in quotes, unless it reads back the same without. */
  static String quote(String name) {
    boolean plain = !name.isEmpty() && name.equals(name.strip());
    int depth = 0;
    for (int i = 0; i < name.length(); i++) {
      char c = name.charAt(i);
      depth += nesting(c);
      plain &= depth >= 0 && "\";=".indexOf(c) < 0 && (c != ',' || depth > 0);
    }
    return plain && depth == 0 ? name : '"' + name.replace("\"", "\"\"") + '"';
  }

  private static Rewards amend(Rewards base, List<String> clauses) {
    var overrides = new ArrayList<Composite.Assignment>();
    var groups = new ArrayList<List<String>>();
    boolean unequal = false;
    for (String clause : clauses) {
      List<String> sides = split(clause, '=');
      if (sides.size() > 1) {
        overrides.add(override(clause.substring(0, clause.lastIndexOf('=')), sides.getLast()));
      } else if (key(head(clause)).equals(SAME)) {
        groups.add(arguments(clause).stream().map(Specs::unquote).toList());
      } else if (key(clause).equals(key(NOT_ALL_EQUAL))) {
        unequal = true;
      } else if (!clause.isEmpty()) {
        throw new BadInputException(
            "cannot read '"
                + clause
                + "'"
                + Spelling.hint(head(clause), List.of(SAME, NOT_ALL_EQUAL))
                + "; after ';' write STATE=DISTRIBUTION, same(STATE,STATE) or not_all_equal");
      }
    }
    boolean amended = unequal || !overrides.isEmpty() || !groups.isEmpty();
    return amended ? new Composite(base, overrides, groups, unequal) : base;
  }

  private static Composite.Assignment override(String name, String distribution) {
    if (distribution(distribution) instanceof Marginal marginal) {
      return new Composite.Assignment(unquote(name.strip()), marginal);
    }
    throw new BadInputException(
        distribution + " covers many states at once, so it cannot be an override; put it first");
  }

  private static Rewards distribution(String text) {
    if (split(text, '=').size() > 1) {
      throw new BadInputException(
          "'" + text + "' is an override; put a default before it, as in 'uniform;" + text + "'");
    }
    Family family = family(head(text));
    List<String> arguments = arguments(text);
    double[] numbers = new double[arguments.size()];
    for (int i = 0; i < numbers.length; i++) {
      try {
        numbers[i] = Numbers.parse(arguments.get(i));
      } catch (BadInputException e) {
        throw e.at(family.usage());
      }
    }
    return family.of(numbers);
  }

  private static Family family(String word) {
    for (Family family : Family.values()) {
      if (key(family.word()).equals(key(word))) {
        return family;
      }
    }
    List<Family> all = Arrays.asList(Family.values());
    throw new BadInputException(
        "there is no distribution '"
            + word
            + "'"
            + Spelling.hint(word, all.stream().map(Family::word).toList())
            + "; give a .npy or .csv file, or one of "
            + String.join(", ", all.stream().map(Family::usage).toList()));
  }

  /** Words match in any case, with or without their separators. */
  private static String key(String word) {
    return word.toLowerCase(Locale.ROOT).replace("_", "").replace("-", "").replace(" ", "");
  }

  private static String head(String call) {
    int open = call.indexOf('(');
    return open < 0 ? call : call.substring(0, open).strip();
  }

  private static List<String> arguments(String call) {
    int open = call.indexOf('(');
    if (open < 0) {
      return List.of();
    }
    if (!call.endsWith(")")) {
      throw new BadInputException("'" + call + "' must end in ')'; put ';' between clauses");
    }
    String inside = call.substring(open + 1, call.length() - 1);
    return inside.isBlank() ? List.of() : split(inside, ',');
  }

  private static String unquote(String name) {
    boolean quoted = name.length() >= 2 && name.startsWith("\"") && name.endsWith("\"");
    return quoted ? name.substring(1, name.length() - 1).replace("\"\"", "\"") : name;
  }

  /** Splits at the separators that are outside quotes and brackets, and strips the pieces. */
  private static List<String> split(String text, char separator) {
    var pieces = new ArrayList<String>();
    boolean quoted = false;
    int depth = 0;
    int start = 0;
    for (int i = 0; i < text.length() && depth >= 0; i++) {
      char c = text.charAt(i);
      quoted ^= c == '"';
      depth += quoted ? 0 : nesting(c);
      if (c == separator && !quoted && depth == 0) {
        pieces.add(text.substring(start, i).strip());
        start = i + 1;
      }
    }
    if (quoted || depth != 0) {
      throw new BadInputException(
          "the "
              + (quoted ? "quotes" : "brackets")
              + " in '"
              + text
              + "' do not pair up; if one belongs to a state's name, put the name in double quotes"
              + " and double any inside it");
    }
    pieces.add(text.substring(start).strip());
    return pieces;
  }

  private static int nesting(char c) {
    return switch (c) {
      case '(', '[', '{' -> 1;
      case ')', ']', '}' -> -1;
      default -> 0;
    };
  }
}
