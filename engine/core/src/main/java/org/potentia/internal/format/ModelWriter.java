package org.potentia.internal.format;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.potentia.format.Models;
import org.potentia.format.ReadOptions;
import org.potentia.internal.model.Spelling;
import org.potentia.model.BadInputException;
import org.potentia.model.Mdp;
import org.potentia.model.Model;
import org.potentia.model.Pomdp;
import org.potentia.model.Variable;
import org.potentia.table.Table;
import org.potentia.table.TableFormat;

/**
 * Writes an MDP so that it reads back the same: names, order and every bit of each probability.
 * Variables that the names do not spell go into columns or attributes such as {@code var_x}. Both
 * formats identify an action by its name, so a name repeated at a state gets a suffix.
 */
public final class ModelWriter {
  private static final List<String> COLUMNS =
      List.of("state", "action", "next_state", "probability");

  /** The formats that can be written. */
  public enum Format {
    CSV,
    GRAPHVIZ;

    /**
     * The format that the file's extension stands for.
     *
     * @throws BadInputException if there is none
     */
    public static Format of(Path file) {
      return switch (Models.extension(file.toString())) {
        case "csv" -> CSV;
        case "gv", "dot" -> GRAPHVIZ;
        default ->
            throw new BadInputException(
                file + ": cannot write this format; end the name in .csv, .gv or .dot");
      };
    }
  }

  private final Mdp mdp;
  private final List<Variable> variables;
  private final String[] actionNames;
  private int renamed;

  public ModelWriter(Mdp mdp) {
    this(mdp, List.of());
  }

  private ModelWriter(Mdp mdp, List<Variable> variables) {
    this.variables = variables;
    this.mdp = mdp;
    actionNames = new String[mdp.choiceCount()];
    Arrays.setAll(actionNames, mdp::actionName);
    for (int s = 0; s < mdp.stateCount(); s++) {
      renamed += RepeatedNames.distinguish(actionNames, mdp.firstChoice(s), mdp.endChoice(s));
    }
  }

  /** A writer of the model's MDP. The notes say what will not read back as it is. */
  public static ModelWriter of(Model model, Consumer<String> notes) {
    var writer =
        new ModelWriter(model.mdp(), model.namesGiveVariables() ? List.of() : model.variables());
    if (writer.renamed > 0) {
      notes.accept(
          "actions that repeat a name at their state ("
              + writer.renamed
              + ") get a suffix such as #2");
    }
    Pomdp pomdp = model.pomdp();
    if (pomdp != null && pomdp.start().isPresent()) {
      notes.accept("the start belief is not written; give it again with --belief");
    }
    return writer;
  }

  /** A row for each transition, made when read. */
  public Table transitions() {
    return Table.lazy(
        Stream.concat(COLUMNS.stream(), variables.stream().map(ModelWriter::heading)).toList(),
        mdp.transitionCount(),
        t -> {
          int choice = owner(t, mdp.choiceCount(), mdp::firstTransition);
          int state = owner(choice, mdp.stateCount(), mdp::firstChoice);
          var row = new ArrayList<@Nullable Object>(COLUMNS.size() + variables.size());
          row.add(mdp.stateName(state));
          row.add(actionNames[choice]);
          row.add(mdp.stateName(mdp.target(t)));
          row.add(mdp.probability(t));
          variables.forEach(variable -> row.add(variable.value(state)));
          return row;
        });
  }

  static String heading(Variable variable) {
    return VariableColumns.PREFIX + variable.name();
  }

  /** The last of {@code count} ranges that starts at or before the item. */
  private static int owner(int item, int count, IntUnaryOperator start) {
    int low = 0;
    int high = count;
    while (high - low > 1) {
      int middle = (low + high) >>> 1;
      if (start.applyAsInt(middle) <= item) {
        low = middle;
      } else {
        high = middle;
      }
    }
    return low;
  }

  /**
   * Writes the model, and leaves the writer open.
   *
   * @throws BadInputException before writing anything, if the format cannot hold one of its names
   */
  public void write(Format format, Writer out) throws IOException {
    switch (format) {
      case CSV -> {
        requireCsvNames(mdp.stateNames());
        requireCsvNames(Arrays.asList(actionNames));
        requireNoFloatTwins(mdp.stateNames());
        requireNoMissing(mdp.stateNames());
        requireNoFloatTwins(Arrays.asList(actionNames));
        requireCsvNames(variableTexts());
        TableFormat.CSV.write(transitions(), out);
      }
      case GRAPHVIZ -> {
        requireGraphNames(mdp.stateNames());
        requireGraphNames(Arrays.asList(actionNames));
        requireGraphNames(
            variableTexts().stream().map(text -> text.replaceFirst("\\\\$", "$0\"")).toList());
        DotWriter.write(mdp, actionNames, variables, out);
      }
    }
  }

  private List<String> variableTexts() {
    return variables.stream()
        .flatMap(variable -> Stream.concat(Stream.of(variable.name()), variable.values().stream()))
        .toList();
  }

  /** Writes the CSV table that {@link ReadOptions#withObservations} takes. */
  public static void writeObservations(Pomdp pomdp, Writer out) throws IOException {
    requireCsvNames(pomdp.observationNames());
    record Entry(int action, int next, int emission) {}
    var entries = new ArrayList<Entry>();
    pomdp.forEachArrival(
        (action, next) -> {
          int row = pomdp.observationRow(action, next);
          for (int e = pomdp.firstEmission(row); e < pomdp.endEmission(row); e++) {
            entries.add(new Entry(action, next, e));
          }
        });
    // Observations are numbered as they are first read, so this keeps their order.
    entries.sort(Comparator.comparingInt(entry -> pomdp.observation(entry.emission)));
    Table table =
        Table.lazy(
            List.of("action", "next_state", "observation", "probability"),
            entries.size(),
            i -> {
              Entry entry = entries.get(i);
              return Table.row(
                  pomdp.actionName(entry.action),
                  pomdp.mdp().stateName(entry.next),
                  pomdp.observationName(pomdp.observation(entry.emission)),
                  pomdp.observationProbability(entry.emission));
            });
    TableFormat.CSV.write(table, out);
  }

  private static void requireCsvNames(List<String> names) {
    for (String name : names) {
      if (name.isEmpty() || !Numbers.strip(name).equals(name)) {
        throw unwritable(name, "is empty or has spaces round it, which CSV would lose");
      }
    }
  }

  private static void requireNoFloatTwins(List<String> names) {
    Optional<String> twin = Spelling.floatTwin(names);
    if (twin.isPresent()) {
      throw unwritable(twin.get(), "would read back from CSV as " + Spelling.asWhole(twin.get()));
    }
  }

  private static void requireNoMissing(List<String> states) {
    String number = states.stream().filter(name -> Numbers.whole(name) >= 0).findAny().orElse("");
    for (String name : states) {
      if (CsvSheet.marksMissing(name, number)) {
        throw unwritable(name, "would read back from CSV as a missing value");
      }
    }
  }

  private static void requireGraphNames(List<String> names) {
    for (String name : names) {
      if (!DotWriter.canHold(name)) {
        throw unwritable(name, "cannot be part of a Graphviz node");
      }
    }
  }

  private static BadInputException unwritable(String name, String why) {
    return new BadInputException(
        "the name '" + name + "' " + why + "; rename it, or write the other format");
  }
}
