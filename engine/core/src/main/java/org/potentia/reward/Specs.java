package org.potentia.reward;

import java.io.IOException;
import java.io.Reader;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.apache.commons.io.IOUtils;
import org.potentia.internal.format.Numbers;
import org.potentia.internal.format.TextFiles;
import org.potentia.internal.model.Spelling;
import org.potentia.internal.reward.input.InputFile;
import org.potentia.model.BadInputException;

/**
 * Reads specs.
 *
 * <pre>
 * spec         = file | "@" file | distribution { ";" clause }
 * distribution = word [ "(" number { "," number } ")" ]
 * clause       = name "=" distribution | "same(" name { "," name } ")" | "not_all_equal"
 *              | "by(" name { "," name } ")" | "features(" name ")"
 * name         = text with balanced brackets | '"' text, with each '"' doubled '"'
 * </pre>
 *
 * Every command reads one as it starts, so the path of a good spec has no regular expression.
 */
final class Specs {
  static final String SAME = "same";
  static final String BY = "by";
  static final String FEATURES = "features";
  static final String NOT_ALL_EQUAL = "not_all_equal";

  /** A spec's text is copied as it is split, and each clause becomes several objects. */
  private static final int HEAP_PER_CHARACTER = 40;

  private Specs() {}

  static Rewards parse(String spec, Path folder) {
    String text = spec.strip();
    try {
      return text.startsWith("@")
          ? read(folder.resolve(text.substring(1).strip()))
          : parseText(text, folder);
    } catch (InvalidPathException e) {
      throw new BadInputException("--rewards: the file's name cannot be used; rename it", e);
    } catch (BadInputException e) {
      throw e.at("--rewards");
    }
  }

  private static Rewards parseText(String text, Path folder) {
    if (InputFile.holdsNumbers(text)) {
      return Rewards.file(folder.resolve(text));
    }
    List<String> clauses = split(text, ';');
    Rewards base = distribution(clauses.getFirst());
    return clauses.size() == 1 ? base : amend(base, clauses.subList(1, clauses.size()), folder);
  }

  /** A spec in a file, where a line's end also ends a clause, and paths start from its folder. */
  private static Rewards read(Path file) {
    List<String> lines;
    try (Reader reader = TextFiles.open(file)) {
      long most = Math.min(Runtime.getRuntime().maxMemory() / HEAP_PER_CHARACTER, 1 << 29);
      var text = new StringWriter();
      if (IOUtils.copyLarge(reader, text, 0, most) == most) {
        throw new BadInputException(
            file
                + ": this is too long a spec for the heap; for a file of reward vectors, drop the @");
      }
      lines = text.toString().lines().map(String::strip).filter(Specs::hasClauses).toList();
    } catch (IOException | UncheckedIOException e) {
      throw TextFiles.unreadable(file, e);
    }
    try {
      BadInputException.require(!lines.isEmpty(), "there is no spec; write one such as uniform");
      var clauses = new ArrayList<String>();
      for (String clause : split(String.join("\n", lines), ';')) {
        clauses.addAll(split(clause, '\n'));
      }
      clauses.removeIf(String::isEmpty);
      return parseText(String.join(";", clauses), file.resolveSibling(""));
    } catch (BadInputException e) {
      throw e.at(file.toString());
    }
  }

  /** A comment starts with '#', but so does the override of cells drawn with it. */
  private static boolean hasClauses(String line) {
    return !line.isEmpty() && (!line.startsWith("#") || line.startsWith("#="));
  }

  /** Such as {@code same(a,b)}. */
  static String call(String word, List<String> names) {
    return word + "(" + String.join(",", names.stream().map(Specs::quote).toList()) + ")";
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

  private static Rewards amend(Rewards base, List<String> clauses, Path folder) {
    var terms = new ArrayList<Term>();
    var overrides = new ArrayList<Composite.Assignment>();
    var groups = new ArrayList<List<String>>();
    boolean unequal = false;
    for (String clause : clauses) {
      List<String> sides = split(clause, '=');
      if (sides.size() > 1) {
        overrides.add(override(clause.substring(0, clause.lastIndexOf('=')), sides.getLast()));
      } else if (key(head(clause)).equals(SAME)) {
        groups.add(names(clause));
      } else if (key(head(clause)).equals(BY)) {
        terms.add(new Term.By(names(clause)));
      } else if (key(head(clause)).equals(FEATURES)) {
        List<String> files = names(clause);
        BadInputException.require(
            files.size() == 1,
            "features() takes one file; if its name has a comma, put it in double quotes");
        terms.add(new Features.InFile(new InputFile(folder.resolve(files.getFirst()))));
      } else if (key(clause).equals(key(NOT_ALL_EQUAL))) {
        unequal = true;
      } else if (!clause.isEmpty()) {
        throw new BadInputException(
            "cannot read '"
                + clause
                + "'"
                + Spelling.hint(head(clause), List.of(BY, FEATURES, SAME, NOT_ALL_EQUAL))
                + "; after ';' write STATE=DISTRIBUTION, by(VARIABLE), features(FILE),"
                + " same(STATE,STATE) or not_all_equal");
      }
    }
    boolean amended = unequal || !terms.isEmpty() || !overrides.isEmpty() || !groups.isEmpty();
    return amended ? new Composite(base, terms, overrides, groups, unequal) : base;
  }

  private static List<String> names(String call) {
    return arguments(call).stream().map(Specs::unquote).toList();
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
    if (List.of(BY, FEATURES).contains(key(head(text)))) {
      throw new BadInputException(
          "'" + text + "' is a clause; put a distribution before it, as in 'uniform;" + text + "'");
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
