package org.potentia.internal.format.csv;

import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.potentia.internal.format.CsvSheet;
import org.potentia.internal.format.TextFiles;
import org.potentia.internal.format.Valuations;
import org.potentia.internal.model.Messages;
import org.potentia.internal.model.Spelling;
import org.potentia.model.BadInputException;
import org.potentia.model.Mdp;
import org.potentia.model.MdpBuilder;
import org.potentia.model.Model;

/** Reads a table with a row for each transition. */
public final class CsvModelReader {
  private final CsvSheet sheet;
  private final MdpBuilder builder;
  private final ProbabilityColumn probabilities;

  /** Gymnasium's flag. Beside {@code terminated}, {@code done} also covers running out of time. */
  private final int terminated;

  /** A flag that may be said of the row's state or of its next state. */
  private final int terminal;

  private final Valuations valuations = new Valuations();
  private final BitSet left = new BitSet();
  private final BitSet flaggedTerminal = new BitSet();

  private CsvModelReader(Path file, CsvSheet sheet) {
    this.sheet = sheet;
    builder =
        Mdp.builder()
            .source(file.toString())
            .shareRead(() -> TextFiles.shareRead(file, sheet.line()))
            .actingStatesFirst();
    probabilities = new ProbabilityColumn(sheet);
    terminated = sheet.column("terminated", "is_terminated", "done", "is_done", "dones");
    terminal = terminated < 0 ? sheet.column("terminal", "is_terminal", "terminals") : -1;
  }

  public static Model read(Path file) {
    return read(file, false)
        .or(() -> read(file, true).map(m -> m.withNote("names such as 1.0 are read as 1")))
        .orElseThrow();
  }

  /**
   * Empty if the table spells one name both as an integer and as a float, as pandas does where one
   * column is of floats, and they are not to be merged. Other tables keep their spelling.
   */
  private static Optional<Model> read(Path file, boolean mergeFloats) {
    try (var sheet = CsvSheet.open(file, List.of("state", "action", "next_state"))) {
      sheet.refuseRowsAboveHeader();
      var reader = new CsvModelReader(file, sheet);
      reader.readRows(mergeFloats ? Spelling::asWhole : name -> name);
      return reader.hasFloatTwins(file) ? Optional.empty() : Optional.of(reader.model());
    }
  }

  private void readRows(UnaryOperator<String> spelling) {
    int stateColumn = sheet.column("state");
    int actionColumn = sheet.column("action");
    int nextColumn = sheet.column("next_state");
    List<String> variables = sheet.header().stream().map(Valuations::variable).toList();
    int[] variableColumns =
        IntStream.range(0, variables.size()).filter(c -> !variables.get(c).isEmpty()).toArray();
    while (sheet.next()) {
      if (sheet.repeatsHeader()) {
        continue;
      }
      String state = spelling.apply(sheet.text(stateColumn));
      String action = spelling.apply(sheet.text(actionColumn));
      String next = spelling.apply(sheet.text(nextColumn));
      refuseMissing(state, next);
      refuseMissing(next, state);
      double probability = probabilities.read(state);
      builder.line(sheet.line()).add(state, action, next, probability);
      for (int column : variableColumns) {
        valuations.put(builder.state(state), variables.get(column), sheet.field(column));
      }
      if (terminated >= 0 && sheet.flag(terminated) && probability > 0) {
        builder.terminal(builder.state(next));
      }
      if (terminal >= 0 && !state.equals(next)) {
        checkTerminal(builder.state(state), builder.state(next));
      }
    }
  }

  private void refuseMissing(String state, String other) {
    if (CsvSheet.marksMissing(state, other)) {
      throw sheet.fault(
          "'"
              + state
              + "' marks a missing value; fill in the state, or if this is its name, rename it");
    }
  }

  /** The flag can be passed over only while no row leaves a state that it marks as entered. */
  private void checkTerminal(int state, int next) {
    left.set(state);
    if (sheet.flag(terminal)) {
      flaggedTerminal.set(next);
    }
    if (flaggedTerminal.get(state) || (flaggedTerminal.get(next) && left.get(next))) {
      throw sheet.fault(
          ("'%s' could be said of the state or of the next state; head it 'terminated' if the next"
                  + " state is absorbing, or else remove it and the rows of absorbing states")
              .formatted(sheet.header().get(terminal)));
    }
  }

  private boolean hasFloatTwins(Path file) {
    boolean twins = false;
    for (List<String> names : List.of(builder.stateNames(), builder.actionNames())) {
      Optional<String> twin = Spelling.floatTwin(names);
      twins |= twin.isPresent();
      // Names such as 1, 1.0 and 1.1 may be the nodes of a tree.
      Optional<String> fraction = twin.flatMap(_ -> Spelling.fractions(names).findFirst());
      if (fraction.isPresent()) {
        throw new BadInputException(
            "%s: beside '%s', '%s' and '%s' could be one name or two; spell them alike, or rename one"
                .formatted(file, fraction.get(), Spelling.asWhole(twin.get()), twin.get()));
      }
    }
    return twins;
  }

  private Model model() {
    Mdp mdp;
    try {
      mdp = builder.build();
    } catch (BadInputException e) {
      throw probabilities.explained(e);
    }
    Model model = valuations.addTo(Model.of(mdp), state -> builder.state(mdp.stateName(state)));
    model = valuations.noted(model);
    if (terminated >= 0) {
      model =
          model.withNote(
              "states entered under '" + sheet.header().get(terminated) + "' are absorbing");
    }
    List<String> unused =
        sheet.unusedHeadings().stream().filter(it -> Valuations.variable(it).isEmpty()).toList();
    if (!unused.isEmpty()) {
      model = model.withNote("these columns do not enter POWER: " + Messages.some(unused));
    }
    // A misspelt name makes such a state, so say which they are. They are listed last.
    int acting = mdp.stateCount() - (mdp.transitionCount() - mdp.givenTransitionCount());
    List<String> idle = mdp.stateNames().subList(acting, mdp.stateCount());
    return idle.isEmpty()
        ? model
        : model.withNote("states with no rows of their own are absorbing: " + Messages.some(idle));
  }
}
