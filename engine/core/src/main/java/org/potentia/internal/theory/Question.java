package org.potentia.internal.theory;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.potentia.estimate.Subject;
import org.potentia.theory.Comparison;
import org.potentia.theory.Environment;
import org.potentia.theory.Query;
import org.potentia.theory.option.Menu;
import org.potentia.theory.option.Options;
import org.potentia.theory.option.PastLimitException;
import org.potentia.theory.proof.Theorems;
import org.potentia.theory.proof.Verdict;

/** A query of {@code compare} on one model: the part that no discount or reward bears on. */
final class Question {
  final Comparison comparison;
  final List<String> notes = new ArrayList<>();

  private final Query query;
  private final Subject subject;
  private @Nullable List<Verdict> verdicts;

  private Question(Query query, Subject subject, boolean amongRsds) {
    this.query = query;
    this.subject = subject;
    this.comparison = comparison(query.start(), amongRsds);
  }

  /** Made once for each model, since listing options and checking theorems can take seconds. */
  static Question of(Query query, Subject subject, boolean amongRsds) {
    return subject
        .structure()
        .once(
            List.of(query, amongRsds),
            Question.class,
            () -> new Question(query, subject, amongRsds));
  }

  synchronized List<Verdict> verdicts() {
    if (verdicts == null) {
      verdicts = comparison.verdicts(new Theorems(query.searchSteps()));
    }
    return verdicts;
  }

  private Comparison comparison(String state, boolean amongRsds) {
    if (query.comparesStates()) {
      String other = query.versus().getFirst();
      return Comparison.ofStates(environment(state, other), state, other);
    }
    Environment environment = environment(state);
    String action = query.action();
    if (action != null) {
      return Comparison.ofActions(
          environment, state, action, query.versus().getFirst(), query.decisionRule(), amongRsds);
    }
    String avoid = query.avoid();
    if (avoid != null) {
      return avoiding(environment, state, avoid);
    }
    Options at = environment.options(state);
    Menu second = Selection.of(subject.model(), at, amongRsds, query.versus());
    Menu first = Selection.of(subject.model(), at, amongRsds, query.set());
    return Comparison.ofSets(environment, state, first, second, query.decisionRule());
  }

  /** A note says what the other RSDs are, since a gamble on the states is among them. */
  private Comparison avoiding(Environment environment, String state, String avoid) {
    String measured =
        "--avoid measures how often it is best to end at '%s' with certainty%s, against any other"
            + " long-run outcome. That is not the chance of ending there";
    Options at;
    try {
      at = environment.options(state);
    } catch (PastLimitException e) {
      notes.add(measured.formatted(avoid, "") + ", which estimate gives with --table events");
      return Comparison.ofUnlistedEndings(environment, state, avoid, query.decisionRule(), e);
    }
    Menu staying = Selection.of(subject.model(), at, true, List.of("at:" + avoid));
    Menu others = at.recurrent().without(staying);
    Menu risky = Selection.overlapping(others, staying);
    notes.add(
        measured.formatted(avoid, " (" + staying + ")")
            + (risky.size() == 0
                ? ""
                : ": " + risky + " can spend time there too, yet count as avoiding it"));
    return Comparison.ofSets(environment, state, others, staying, query.decisionRule());
  }

  private Environment environment(String... starts) {
    return Environment.of(subject, query.beliefs(), List.of(starts));
  }
}
