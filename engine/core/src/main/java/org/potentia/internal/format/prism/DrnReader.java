package org.potentia.internal.format.prism;

import static org.potentia.internal.format.prism.ExplicitModel.UNDECLARED;
import static org.potentia.internal.model.Messages.quote;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.potentia.internal.format.TextScanner;
import org.potentia.internal.model.Messages;
import org.potentia.model.Model;

/** Reads Storm's direct encoding, {@code .drn} (stormchecker.org, "DRN input format"). */
public final class DrnReader {
  private static final char COMMENT = '/';
  private static final String NO_LABEL = "__NOLABEL__";
  private static final Pattern ASSIGNMENT =
      Pattern.compile("\\G\\s*+(!?)([^\\s=&\\]]++)(?:=([^\\s&\\]]++))?\\s*+[&\\]]");

  private final ExplicitLines lines;
  private final ExplicitModel model;
  private long declaredStates = UNDECLARED;
  private long declaredChoices = UNDECLARED;
  private boolean rewards;

  // Where the body has got to. Each is -1 before the first of its kind.
  private int state = -1;
  private int indexInState = -1;
  private int choice = -1;

  private DrnReader(Path file, ExplicitLines lines) {
    this.lines = lines;
    model = new ExplicitModel(file, lines);
  }

  public static Model read(Path file) throws IOException {
    try (var in = new TextScanner(file)) {
      return new DrnReader(file, new ExplicitLines(in)).model();
    }
  }

  private Model model() throws IOException {
    ExplicitKind kind = header();
    model.reserve(
        kind, declaredStates, declaredChoices == UNDECLARED ? declaredStates : declaredChoices, 0);
    while (lines.nextLine()) {
      if (lines.peek() == COMMENT) {
        comment();
        continue;
      }
      model.builder.line(lines.line());
      String word = lines.key();
      if (word.equalsIgnoreCase("state")) {
        state(kind);
      } else if (word.equalsIgnoreCase("action")) {
        action();
      } else {
        transition(word);
      }
    }
    model.checkCount("states", declaredStates, state + 1L);
    model.checkCount("choices", declaredChoices, model.choices.count());
    Model read = model.model(model.mdp(), kind);
    return rewards ? read.withNote(Messages.REWARDS_IGNORED) : read;
  }

  private ExplicitKind header() throws IOException {
    ExplicitKind kind = null;
    for (String key = section(); !key.equals("@model"); key = section()) {
      String value = sectionValue();
      switch (key) {
        case "@type" -> kind = ExplicitKind.named(value, lines);
        case "@value_type" -> checkValueType(value);
        case "@parameters", "@placeholders" -> {
          if (!value.isEmpty()) {
            throw lines.unsupported("parameters, " + quote(value));
          }
        }
        case "@reward_models" -> rewards = !value.isEmpty();
        case "@nr_states" -> declaredStates = lines.count(value, "the number of states");
        case "@nr_choices" -> declaredChoices = lines.count(value, "the number of choices");
        default -> throw lines.fault("there is no section " + quote(key) + "; check its spelling");
      }
    }
    if (kind == null || declaredStates == UNDECLARED) {
      throw lines.fault("'@type:' or '@nr_states' is missing; put both before '@model'");
    }
    return kind;
  }

  private String section() throws IOException {
    if (!lines.nextLine(COMMENT) || lines.peek() != '@') {
      throw lines.fault("expected a section such as '@type: MDP'; end the header with '@model'");
    }
    String key = lines.key().toLowerCase(Locale.ROOT);
    lines.accept(':');
    return key;
  }

  /** The text on the section's own line or the next. It may be empty. */
  private String sectionValue() throws IOException {
    return lines.nextLine(COMMENT) && lines.peek() != '@' ? lines.rest() : "";
  }

  private void checkValueType(String type) {
    String key = type.toLowerCase(Locale.ROOT);
    if (!key.equals("double") && !key.equals("rational")) {
      String feature =
          key.contains("interval")
              ? "intervals"
              : key.equals("parametric") ? "parameters" : "values";
      throw lines.unsupported(feature + " of type " + quote(type));
    }
  }

  /** {@code state number {observation} [rewards] labels}. */
  private void state(ExplicitKind kind) throws IOException {
    int number = lines.index(lines.word(), "state", declaredStates);
    if (number != ++state) {
      throw lines.fault("state " + number + " comes where " + state + " is due; list all in order");
    }
    indexInState = -1;
    choice = -1;
    if (lines.peek() == '!') {
      throw lines.unsupported("exit rates, such as " + quote(lines.word()));
    }
    // Older versions of Storm write the rewards first.
    skipRewards();
    if (lines.accept('{') != (kind == ExplicitKind.POMDP)) {
      throw lines.fault("give each state an {observation} if '@type:' is POMDP, and only then");
    }
    if (kind == ExplicitKind.POMDP) {
      model.observe(state, lines.index(lines.upTo('}').strip(), "observation", UNDECLARED));
    }
    skipRewards();
    while (lines.hasWord()) {
      model.label(state, lines.accept('"') ? lines.upTo('"') : lines.word());
    }
  }

  /** Storm writes a state's valuation just below its line, as {@code //[x=1 & !done]}. */
  private void comment() throws IOException {
    if (state >= 0 && choice < 0 && lines.accept('/') && lines.accept('/') && lines.accept('[')) {
      Matcher part = ASSIGNMENT.matcher(lines.rest());
      while (part.find()) {
        String truth = part.group(1).isEmpty() ? "true" : "false";
        model.valuations.put(
            state, part.group(2), Objects.requireNonNullElse(part.group(3), truth));
      }
    }
    lines.skipLine();
  }

  /** {@code action label [rewards]}. */
  private void action() throws IOException {
    if (state < 0) {
      throw lines.fault("an action comes before any state; start with 'state 0'");
    }
    String label = lines.word();
    choice = model.choices.add(state, ++indexInState, label.equals(NO_LABEL) ? "" : label);
    rewards |= lines.rest().startsWith("[");
  }

  /** {@code next : probability}. */
  private void transition(String target) throws IOException {
    if (state < 0 || !lines.accept(':')) {
      throw lines.fault(
          quote(target) + " is out of place; write 'state 0', then 'action a', then '1 : 0.5'");
    }
    if (choice < 0) {
      // As in Storm, a state's first action needs no line of its own.
      choice = model.choices.add(state, ++indexInState, "");
    }
    int next = lines.index(target, "state", declaredStates);
    model.builder.add(choice, next, lines.value(lines.rest()));
  }

  private void skipRewards() throws IOException {
    if (lines.accept('[')) {
      rewards = true;
      if (lines.upTo(']').contains("[")) {
        throw lines.unsupported("intervals");
      }
    }
  }
}
