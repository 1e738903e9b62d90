package org.potentia.cli;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.potentia.belief.Belief;
import org.potentia.belief.BeliefSettings;
import org.potentia.estimate.Settings;
import org.potentia.model.BadInputException;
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

  /** The start's name. */
  String state(BeliefSettings beliefs) {
    if (state == null && beliefs.belief() == null) {
      throw new BadInputException("say where to start, with --state");
    }
    return state == null ? Belief.GIVEN : state;
  }

  @Nullable String action() {
    return action;
  }

  List<String> set() {
    return set;
  }

  /** Average optimality is optimality among RSDs. */
  boolean isRecurrent(Settings settings) {
    return recurrent
        || (settings.gamma() == 1 && settings.optimality() == Settings.Optimality.AVERAGE);
  }

  /** Whether any option speaks of a choice. */
  boolean describesChoice() {
    return recurrent || rule != null;
  }

  DecisionRule rule() {
    return rule == null ? DecisionRule.OPTIMAL : DecisionRule.parse(rule);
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
