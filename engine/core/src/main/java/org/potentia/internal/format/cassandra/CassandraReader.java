package org.potentia.internal.format.cassandra;

import static org.potentia.internal.format.cassandra.CassandraSet.ALL;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.format.Numbers;
import org.potentia.internal.format.TextFiles;
import org.potentia.internal.format.TextScanner;
import org.potentia.internal.model.Messages;
import org.potentia.model.BadInputException;
import org.potentia.model.Model;

/** Parses Cassandra's POMDP and MDP files (pomdp.org/code/pomdp-file-spec.html). */
public final class CassandraReader {
  private static final Set<String> SHORTHANDS = Set.of("uniform", "identity", "reset");

  /** A rule and the transition that it becomes, with their lists' spare room. */
  private static final double BYTES_PER_RULE = 60;

  private final Path file;
  private final TextScanner in;
  private final CassandraTokens tokens;
  private final CassandraSet states = new CassandraSet("state");
  private final CassandraSet actions = new CassandraSet("action");
  private final CassandraSet observations = new CassandraSet("observation");
  private @Nullable CassandraModel tables;
  private double @Nullable [] start;
  private @Nullable String discount;
  private boolean rewards;

  private CassandraReader(Path file, TextScanner in) throws IOException {
    this.file = file;
    this.in = in;
    this.tokens = new CassandraTokens(in);
  }

  public static Model read(Path file) throws IOException {
    try (var in = new TextScanner(file)) {
      return new CassandraReader(file, in).model();
    }
  }

  private Model model() throws IOException {
    while (!tokens.atEnd()) {
      statement();
    }
    CassandraModel complete = tables();
    Model model =
        complete.build(start != null ? start : CassandraStart.uniform((int) states.size()));
    if (discount != null) {
      model = model.withDetail("discount", discount);
    }
    return rewards || discount != null ? model.withNote(Messages.REWARDS_IGNORED) : model;
  }

  private void statement() throws IOException {
    if (!tokens.atStatement()) {
      throw tokens.unexpected("an entry such as 'states:', 'T:' or 'O:'");
    }
    String keyword = tokens.next().toLowerCase(Locale.ROOT);
    if (keyword.equals("start")) {
      start();
      return;
    }
    tokens.colon();
    switch (keyword) {
      case "discount" -> discount();
      case "values" -> values();
      case "states" -> declare(states);
      case "actions" -> declare(actions);
      case "observations" -> declare(observations);
      case "t" -> entry(tables().transitions, states);
      case "o" -> observation();
      default -> reward();
    }
  }

  private void discount() throws IOException {
    if (!tokens.atNumber()) {
      throw tokens.unexpected("a discount");
    }
    discount = tokens.next();
  }

  private void values() throws IOException {
    for (String word : List.of("reward", "rewards", "cost", "costs")) {
      if (tokens.accept(word)) {
        return;
      }
    }
    throw tokens.unexpected("'reward' or 'cost'");
  }

  private void declare(CassandraSet set) throws IOException {
    if (tables != null) {
      throw tokens.fault("a declaration follows T, O or R entries; move it above them");
    }
    set.declare(tokens);
  }

  private void start() throws IOException {
    if (start != null || states.size() == 0) {
      throw tokens.fault("'start' is out of place; give it once, after 'states:'");
    }
    checkSize();
    start = CassandraStart.read(tokens, states, in);
  }

  /** The tables, which end the declarations when they are first needed. */
  private CassandraModel tables() {
    if (tables == null) {
      if (states.size() == 0 || actions.size() == 0) {
        throw tokens.fault("'states:' or 'actions:' is missing; declare both at the top");
      }
      checkSize();
      tables = new CassandraModel(file, states, actions, observations);
    }
    return tables;
  }

  private void checkSize() {
    try {
      CassandraModel.checkSize(states, actions, observations);
    } catch (BadInputException e) {
      throw in.located(e, 0);
    }
  }

  private void observation() throws IOException {
    if (observations.size() == 0) {
      throw tokens.fault("an O entry, but no observations; declare 'observations:' at the top");
    }
    entry(tables().observed, observations);
  }

  /** What follows {@code T:} or {@code O:}: a matrix, a row or one value. */
  private void entry(CassandraTable table, CassandraSet columns) throws IOException {
    int action = actions.select(tokens);
    if (!selects(states)) {
      if (!shorthand(table, action, ALL, columns)) {
        for (int row = 0; row < table.rows(); row++) {
          row(table, action, row);
        }
      }
      return;
    }
    int row = states.select(tokens);
    if (selects(columns)) {
      int column = columns.select(tokens);
      tokens.accept(":");
      long line = tokens.line();
      set(table, action, row, column, tokens.probability(), line);
    } else if (!shorthand(table, action, row, columns)) {
      row(table, action, row);
    }
  }

  /** Reads any colon, and tells whether an index follows it. Some files put one before values. */
  private boolean selects(CassandraSet set) throws IOException {
    if (!tokens.accept(":")) {
      return false;
    }
    String token = tokens.peek();
    if (set.find(token) >= 0 || Numbers.whole(token) >= 0) {
      return true;
    }
    return !tokens.atNumber() && !SHORTHANDS.contains(token.toLowerCase(Locale.ROOT));
  }

  private boolean shorthand(CassandraTable table, int action, int row, CassandraSet columns)
      throws IOException {
    long line = tokens.line();
    if (tokens.accept("uniform")) {
      set(table, action, row, ALL, 1.0 / table.columns(), line);
    } else if (table.columns() == table.rows() && tokens.accept("identity")) {
      set(table, action, row, CassandraTable.IDENTITY, 1, line);
    } else if (columns.equals(states) && tokens.accept("reset")) {
      set(table, action, row, CassandraTable.RESET, 1, line);
    } else {
      return false;
    }
    return true;
  }

  private void row(CassandraTable table, int action, int row) throws IOException {
    long line = tokens.line();
    set(table, action, row, ALL, 0, line);
    for (int column = 0; column < table.columns(); column++) {
      double probability = tokens.probability();
      if (probability > 0) {
        set(table, action, row, column, probability, line);
      }
    }
  }

  private void set(CassandraTable table, int action, int row, int column, double value, long line) {
    table.set(action, row, column, value, line);
    TextFiles.checkEntries(file, line, table.ruleCount(), BYTES_PER_RULE);
  }

  /** Rewards do not enter POWER, so any of their forms will do, with any number of values. */
  private void reward() throws IOException {
    tables();
    rewards = true;
    actions.select(tokens);
    for (int i = 0; i < 2 && selects(states); i++) {
      states.select(tokens);
    }
    while (!tokens.atStatement()) {
      if (!tokens.atNumber() && !isRewardSymbol(tokens.peek())) {
        throw tokens.unexpected("a reward");
      }
      tokens.next();
    }
  }

  private boolean isRewardSymbol(String token) {
    return (token.length() == 1 && ":*+-".contains(token)) || observations.find(token) >= 0;
  }
}
