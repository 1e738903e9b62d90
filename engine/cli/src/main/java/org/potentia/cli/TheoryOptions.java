package org.potentia.cli;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.potentia.belief.BeliefSettings;
import org.potentia.theory.Query;
import org.potentia.theory.Selection;
import org.potentia.theory.vote.DecisionRule;
import picocli.CommandLine.IModelTransformer;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;

/** What {@code options} and {@code compare} share: a start, and what is chosen there and how. */
final class TheoryOptions {
  @Option(
      names = "--state",
      paramLabel = "S",
      description = "Where to start. In a POMDP also [start], or a belief such as 'a:0.5,b:0.5'.")
  private @Nullable String state;

  @Option(
      names = "--action",
      paramLabel = "A",
      description = "Only policies that begin with this action.")
  private @Nullable String action;

  @Option(
      names = "--set",
      paramLabel = "TERM",
      description = "Part of a set of options: " + Selection.FORMS + ". Repeat it for a union.")
  private List<String> set = new ArrayList<>();

  @Option(
      names = "--recurrent",
      description = "Choose among recurrent state distributions (RSDs), not visit distributions.")
  private boolean recurrent;

  @Option(
      names = "--rule",
      paramLabel = "RULE",
      description = "How the agent chooses: " + DecisionRule.FORMS + ". Default optimal.")
  private @Nullable String rule;

  Query query(BeliefSettings beliefs) {
    return Query.at(state)
        .withBeliefs(beliefs)
        .withAction(action)
        .withSet(set.toArray(String[]::new))
        .withRecurrent(recurrent)
        .withRule(rule);
  }

  @Nullable String action() {
    return action;
  }

  /** Whether any option speaks of a choice. */
  boolean describesChoice() {
    return !set.isEmpty() || recurrent || rule != null;
  }

  /** Takes out the options of {@code estimate} that only shape its table. */
  static final class WithoutTables implements IModelTransformer {
    @Override
    public CommandSpec transform(CommandSpec command) {
      List.of("--table", "--only").forEach(name -> command.remove(command.findOption(name)));
      return command;
    }
  }
}
