package org.potentia.cli;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.table.AlignedText;
import org.potentia.internal.table.JsonText;
import org.potentia.table.Table;
import org.potentia.theory.option.Menu;
import org.potentia.theory.option.Options;
import org.potentia.theory.option.Outcome;

/**
 * The listing of {@code options}, in each format.
 *
 * @param options what to list
 * @param action what they were restricted to, if anything
 */
record OptionsReport(Options options, @Nullable String action) {
  void print(Output output) throws IOException {
    switch (output.format()) {
      case JSON -> JsonText.write(document(), output.out());
      case CSV -> output.print(options.table());
      case TABLE -> {
        printText("F", "visit distribution", options.visitDistributions(), output);
        output.out().println();
        printText("RSD", "recurrent state distribution", options.recurrent(), output);
      }
    }
  }

  private void printText(String symbol, String noun, Menu menu, Output output) throws IOException {
    int undecided = menu.contenders().size() - menu.nonDominated().size();
    String heading =
        String.format(
            Locale.ROOT,
            "%s(%s%s): %d %s%s, %d non-dominated (*)%s",
            symbol,
            options.name(),
            action == null ? "" : " | " + action,
            menu.size(),
            noun,
            menu.size() == 1 ? "" : "s",
            menu.nonDominated().size(),
            undecided == 0 ? "" : ", " + undecided + " undecided (?)");
    output.out().println(AlignedText.printable(heading));
    output.print(
        new Table(
            List.of("label", "actions", "formula"),
            menu.members().stream()
                .map(
                    outcome ->
                        Table.row(
                            outcome.label() + mark(outcome),
                            String.join(",", outcome.actions()),
                            formula(outcome)))
                .toList()));
  }

  private static String mark(Outcome outcome) {
    return switch (outcome.domination()) {
      case NON_DOMINATED -> " *";
      case UNDECIDED -> " ?";
      case DOMINATED -> "";
    };
  }

  private Map<String, @Nullable Object> document() {
    var document = new LinkedHashMap<String, @Nullable Object>();
    document.put("state", options.name());
    document.put("action", action);
    document.put("visit_distributions", objects(options.visitDistributions()));
    document.put("non_dominated", objects(options.visitDistributions().nonDominated()));
    document.put("recurrent", objects(options.recurrent()));
    document.put("recurrent_non_dominated", objects(options.recurrent().nonDominated()));
    return document;
  }

  private Table objects(Menu menu) {
    return new Table(
        List.of("label", "actions", "non_dominated", "formula", "states"),
        menu.members().stream()
            .map(
                outcome ->
                    Table.row(
                        outcome.label(),
                        outcome.actions(),
                        outcome.domination().asCell(),
                        formula(outcome),
                        states(outcome)))
            .toList());
  }

  private Map<String, String> states(Outcome outcome) {
    var states = new LinkedHashMap<String, String>();
    outcome
        .terms()
        .forEach(
            term ->
                states.put(
                    options.process().stateNames().get(term.getKey()), term.getValue().toString()));
    return states;
  }

  private String formula(Outcome outcome) {
    return outcome.formula(options.process().stateNames());
  }
}
