package org.potentia.internal.format.prism;

import static org.potentia.internal.format.prism.ExplicitKind.DTMC;
import static org.potentia.internal.format.prism.ExplicitKind.MDP;
import static org.potentia.internal.format.prism.ExplicitKind.POMDP;
import static org.potentia.internal.format.prism.ExplicitModel.UNDECLARED;

import java.io.IOException;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.potentia.internal.format.Numbers;
import org.potentia.internal.format.TextScanner;
import org.potentia.internal.model.Messages;
import org.potentia.model.BadInputException;
import org.potentia.model.Mdp;
import org.potentia.model.Model;

/**
 * Reads a {@code .tra} file: PRISM's, whose header gives counts ("Explicit Model Files" in its
 * manual), or Storm's, whose header gives only the kind of model and may be left out.
 */
public final class TraReader {
  private static final Pattern KIND_COMMENT = Pattern.compile("Transitions \\((\\w+)\\)");

  private final Path file;
  private final ExplicitLines lines;
  private final ExplicitModel model;

  private ExplicitKind kind = MDP;
  private long declaredStates = UNDECLARED;
  private long declaredChoices = UNDECLARED;
  private long declaredTransitions = UNDECLARED;
  private long declaredObservations = UNDECLARED;
  private long transitions;

  private TraReader(Path file, ExplicitLines lines) {
    this.file = file;
    this.lines = lines;
    model = new ExplicitModel(file, lines);
  }

  public static Model read(Path file) throws IOException {
    try (var in = new TextScanner(file)) {
      return new TraReader(file, new ExplicitLines(in)).model();
    }
  }

  private Model model() throws IOException {
    header();
    while (lines.nextLine('#')) {
      model.builder.line(lines.line());
      if (kind == POMDP && lines.peek() == '-') {
        initialState();
      } else {
        transition();
      }
      lines.endLine();
    }
    model.checkCount("transitions", declaredTransitions, transitions);
    model.checkCount("choices", declaredChoices, model.choices.count());
    Mdp mdp = mdp();
    boolean rewards = TraCompanions.read(file, model, mdp.stateCount());
    Model read = model.model(mdp, kind);
    return rewards ? read.withNote(Messages.REWARDS_IGNORED) : read;
  }

  private void header() throws IOException {
    while (lines.nextLine() && lines.peek() == '#') {
      Matcher comment = KIND_COMMENT.matcher(lines.rest());
      if (comment.find()) {
        // Only this comment tells a CTMC, which is refused here, from a DTMC.
        ExplicitKind.named(comment.group(1), lines);
      }
    }
    if (Character.isLetter(lines.peek())) {
      kind = ExplicitKind.named(lines.rest(), lines);
    } else if (lines.peek() == '0') {
      // No header declares 0 states, and Storm's transitions start with state 0.
      kind = kindOfFirstTransition();
    } else {
      counts();
    }
  }

  /** A chain's line has three numbers, and an MDP's four. Either may end in a label. */
  private ExplicitKind kindOfFirstTransition() throws IOException {
    try (var in = new TextScanner(file)) {
      var ahead = new ExplicitLines(in);
      ahead.nextLine('#');
      int numbers = 0;
      while (!Double.isNaN(Numbers.parseOrNaN(ahead.word()))) {
        numbers++;
      }
      if (numbers > 4) {
        throw ahead.fault("the header is missing; start with PRISM's counts, or with 'mdp'");
      }
      return numbers == 4 ? MDP : DTMC;
    }
  }

  /** PRISM's header, whose length tells the kind. */
  private void counts() throws IOException {
    declaredStates = lines.count(lines.word(), "the number of states");
    declaredTransitions = lines.count(lines.word(), "the number of choices or transitions");
    kind = DTMC;
    if (lines.hasWord()) {
      declaredChoices = declaredTransitions;
      declaredTransitions = lines.count(lines.word(), "the number of transitions");
      kind = MDP;
    }
    if (lines.hasWord()) {
      declaredObservations = lines.count(lines.word(), "the number of observations");
      kind = POMDP;
    }
    lines.endLine();
    model.reserve(
        kind, declaredStates, kind == DTMC ? declaredStates : declaredChoices, declaredTransitions);
  }

  /** {@code - - state - observation}. */
  private void initialState() throws IOException {
    lines.word();
    lines.word();
    int state = state(lines.word());
    lines.word();
    observe(state);
    model.label(state, ExplicitModel.INITIAL);
  }

  /** {@code state [choice] next probability [observation] [label]}. */
  private void transition() throws IOException {
    int state = state(lines.word());
    int index = kind == DTMC ? 0 : lines.index(field(), "choice", UNDECLARED);
    int next = state(field());
    double probability = lines.value(lines.word());
    if (kind == DTMC && probability > 1.001) {
      throw lines.unsupported("rates, such as " + probability);
    }
    if (kind == POMDP) {
      observe(next);
    }
    // A chain's labels belong to single transitions, not to its one choice.
    String label = lines.word();
    model.builder.add(choice(state, index, kind == DTMC ? "" : label), next, probability);
    transitions++;
  }

  private String field() throws IOException {
    String word = lines.word();
    if (word.indexOf(':') >= 0) {
      throw lines.fault("PRISM's row form is not read; export again without 'rows'");
    }
    return word;
  }

  private int state(String text) {
    int state = lines.index(text, "state", declaredStates);
    model.builder.numberedStates(state + 1L);
    return state;
  }

  private int choice(int state, int index, String label) {
    int choice = model.choices.find(state, index);
    if (choice < 0) {
      return model.choices.add(state, index, label);
    }
    if (!model.choices.allows(choice, label)) {
      throw lines.fault(
          "choice %s of state %s changes its label to %s; use one label on all its lines"
              .formatted(index, state, Messages.quote(label)));
    }
    return choice;
  }

  private void observe(int state) throws IOException {
    int observation = lines.index(lines.word(), "observation", declaredObservations);
    int earlier = model.observe(state, observation);
    if (earlier >= 0 && earlier != observation) {
      throw lines.fault(
          "state %s has observations %s and %s; in this format each state has one"
              .formatted(state, earlier, observation));
    }
  }

  private Mdp mdp() {
    try {
      return model.mdp();
    } catch (BadInputException e) {
      if (kind != DTMC) {
        throw e;
      }
      throw new BadInputException(e.getMessage() + " (a CTMC's rates are not read)", e);
    }
  }
}
