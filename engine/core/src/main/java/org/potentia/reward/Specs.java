package org.potentia.reward;

import static org.potentia.reward.SpecText.arguments;
import static org.potentia.reward.SpecText.head;
import static org.potentia.reward.SpecText.split;
import static org.potentia.reward.SpecText.unquote;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.format.Numbers;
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

  private final Path folder;
  private final List<Term> terms = new ArrayList<>();
  private final List<Composite.Assignment> overrides = new ArrayList<>();
  private final List<List<String>> groups = new ArrayList<>();
  private @Nullable Rewards base;
  private boolean unequal;

  /** Starts an empty spec, in which paths start from this folder. */
  Specs(Path folder) {
    this.folder = folder;
  }

  static Rewards parse(String spec, Path folder) {
    String text = Numbers.strip(spec);
    try {
      return text.startsWith("@")
          ? SpecFile.read(folder.resolve(text.substring(1).strip()))
          : new Specs(folder).add(text).rewards();
    } catch (InvalidPathException e) {
      throw new BadInputException("--rewards: the file's name cannot be used; rename it", e);
    } catch (BadInputException e) {
      throw e.at("--rewards");
    }
  }

  /** Reads the start of the spec, or some more of its clauses. */
  Specs add(String text) {
    if (base == null && InputFile.holdsNumbers(text)) {
      base = Rewards.file(folder.resolve(text));
      return this;
    }
    for (String clause : split(text, ';')) {
      if (base == null) {
        base = distribution(clause);
      } else if (!clause.isEmpty()) {
        addClause(clause);
      }
    }
    return this;
  }

  Rewards rewards() {
    if (base == null) {
      throw new BadInputException("there is no spec; write one such as uniform");
    }
    boolean amended = unequal || !terms.isEmpty() || !overrides.isEmpty() || !groups.isEmpty();
    return amended
        ? new Composite(Composite.of(base).base(), terms, overrides, groups, unequal)
        : base;
  }

  private void addClause(String clause) {
    List<String> sides = split(clause, '=');
    String word = key(head(clause));
    if (sides.size() > 1) {
      overrides.add(override(clause.substring(0, clause.lastIndexOf('=')), sides.getLast()));
    } else if (word.equals(SAME)) {
      groups.add(names(clause));
    } else if (word.equals(BY)) {
      terms.add(new Term.By(names(clause)));
    } else if (word.equals(FEATURES)) {
      List<String> files = names(clause);
      BadInputException.require(
          files.size() == 1,
          "features() takes one file; if its name has a comma, put it in double quotes");
      terms.add(new Features.InFile(new InputFile(folder.resolve(files.getFirst()))));
    } else if (key(clause).equals(key(NOT_ALL_EQUAL))) {
      unequal = true;
    } else {
      throw new BadInputException(
          "cannot read '%s'%s; after ';' write STATE=DISTRIBUTION, by(VARIABLE), features(FILE), same(STATE,STATE) or not_all_equal"
              .formatted(
                  clause, Spelling.hint(head(clause), List.of(BY, FEATURES, SAME, NOT_ALL_EQUAL))));
    }
  }

  private static List<String> names(String call) {
    return arguments(call).stream().map(SpecText::unquote).toList();
  }

  private static Composite.Assignment override(String name, String distribution) {
    if (distribution(distribution) instanceof Marginal marginal) {
      return new Composite.Assignment(unquote(Numbers.strip(name)), marginal);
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
    if (!Double.isNaN(Numbers.parseOrNaN(text))) {
      throw new BadInputException(
          "'%s' is no distribution; write constant(%s)".formatted(text, text));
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
}
