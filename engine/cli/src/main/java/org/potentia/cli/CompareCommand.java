package org.potentia.cli;

import static org.potentia.model.BadInputException.require;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Gatherers;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.potentia.estimate.Settings;
import org.potentia.format.Numbers;
import org.potentia.model.BadInputException;
import org.potentia.table.AlignedText;
import org.potentia.table.JsonText;
import org.potentia.theory.Comparison;
import org.potentia.theory.Environment;
import org.potentia.theory.Measure;
import org.potentia.theory.Selection;
import org.potentia.theory.option.Menu;
import org.potentia.theory.option.Options;
import org.potentia.theory.proof.Theorems;
import org.potentia.theory.proof.Verdict;
import org.potentia.theory.sample.Poll;
import org.potentia.theory.sample.Pushforward;
import org.potentia.theory.sample.Sampling;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "compare",
    description =
        "Shows whether one state, action or set of options beats another: by the theorems, on"
            + " average under --rewards, and by the vote of an orbit.",
    modelTransformer = TheoryOptions.WithoutTables.class,
    footer = {
      "",
      "Examples:",
      "  potentia compare datasets/fig1.csv --state r_right --versus l_left",
      "  potentia compare datasets/fig1.csv --state star --action right \\",
      "      --versus left --orbit 1,2,3,4,5,6,7,8",
      "  potentia compare datasets/fig1.csv --state star --avoid empty"
    })
final class CompareCommand implements Callable<Integer> {
  @Mixin private final TheoryOptions theory = new TheoryOptions();

  @Option(
      names = "--versus",
      paramLabel = "OTHER",
      description =
          "The other state; with --action, the other action; with --set, the other set's terms.")
  private List<String> versus = new ArrayList<>();

  @Option(
      names = "--avoid",
      paramLabel = "STATE",
      description =
          "Instead: compare surely ending at this state for ever with every other long-run outcome,"
              + " which includes gambles that only probably end there.")
  private @Nullable String avoid;

  @Option(
      names = "--orbit",
      paramLabel = "R1,R2,...",
      description =
          "Count the vote of this reward vector's rearrangements, or with 'rewards' that of the"
              + " distribution in --rewards.")
  private @Nullable String orbit;

  @Option(
      names = "--fold",
      paramLabel = "N",
      description = "The vote needs N wins for each loss. Default 1.")
  private int fold = 1;

  @Option(names = "--next-power", description = "Actions: vote on the POWER that follows them.")
  private boolean nextPower;

  @Option(
      names = "--members",
      paramLabel = "N",
      description = "With --orbit rewards: the most members to judge. Default 20 to 1000, by size.")
  private @Nullable Long members;

  @Option(
      names = "--swap",
      arity = "2",
      paramLabel = "S",
      description = "Push --rewards forward: these two states trade rewards. May be repeated.")
  private List<String> swaps = new ArrayList<>();

  @Option(
      names = "--search-steps",
      paramLabel = "N",
      description = "When the search for a theorem's involution gives up. Default 2e8.")
  private long steps = Theorems.DEFAULT_STEPS;

  @Mixin private final Output output = new Output();
  @Mixin private final ModelOptions model = new ModelOptions();
  @Mixin private final BeliefOptions beliefs = new BeliefOptions();
  @Mixin private final EstimateOptions estimate = new EstimateOptions();

  @Override
  public Integer call() throws IOException {
    List<Settings> discounts = estimate.settings().stream().map(this::swapped).toList();
    Settings settings = discounts.getFirst();
    checkQuestion();
    require(
        comparesStates() || discounts.stream().map(theory::isRecurrent).distinct().count() == 1,
        "--optimality average at --gamma 1 compares RSDs; give the other discounts separately");
    String state = theory.state(beliefs.settings());
    List<String> starts = comparesStates() ? List.of(state, versus.getFirst()) : List.of(state);
    Environment environment = Environment.of(model.read(output), beliefs.settings(), starts);
    Comparison comparison = comparison(environment, state, settings);
    estimate.noteKernel(output);
    settings.rewards().on(environment.model()).notes().forEach(output::note);
    CompareReport report =
        answer(comparison, comparison.isRecurrent() ? List.of(settings) : discounts);
    switch (output.format()) {
      case JSON -> JsonText.write(report.document(), output.out());
      case CSV -> output.print(report.table());
      case TABLE ->
          CompareText.lines(report)
              .forEach(line -> output.out().println(AlignedText.printable(line)));
    }
    return 0;
  }

  private CompareReport answer(Comparison comparison, List<Settings> discounts) {
    List<CompareReport.Mean> means = new ArrayList<>();
    List<CompareReport.Ballot> votes = new ArrayList<>();
    try (var progress = new ProgressDisplay(output.err(), "compare")) {
      for (Settings settings : discounts) {
        var sampling = new Sampling(settings, estimate.threads(), progress);
        Double gamma = comparison.isRecurrent() ? null : settings.gamma();
        if (orbit != null) {
          Measure voted = voted(comparison);
          votes.add(new CompareReport.Ballot(voted.name(), gamma, vote(voted, orbit, sampling)));
        }
        for (Measure measure : comparison.measures()) {
          means.add(new CompareReport.Mean(measure.name(), gamma, measure.difference(sampling)));
        }
      }
    }
    List<Verdict> verdicts = comparison.verdicts(new Theorems(steps));
    return new CompareReport(comparison, discounts.getFirst().rewards(), verdicts, means, votes);
  }

  private Settings swapped(Settings settings) {
    List<List<String>> pairs = swaps.stream().gather(Gatherers.windowFixed(2)).toList();
    return pairs.isEmpty()
        ? settings
        : settings.withRewards(new Pushforward(settings.rewards(), pairs));
  }

  private boolean comparesStates() {
    return theory.action() == null && theory.set().isEmpty() && avoid == null;
  }

  private void checkQuestion() {
    long firsts =
        Stream.of(theory.action() != null, !theory.set().isEmpty(), avoid != null)
            .filter(given -> given)
            .count();
    require(firsts <= 1, "give only one of --action, --set and --avoid");
    require(
        avoid == null || versus.isEmpty(), "--avoid names the other side itself; drop --versus");
    require(avoid != null || !versus.isEmpty(), "say what to compare with, using --versus");
    require(
        versus.size() <= 1 || !theory.set().isEmpty(),
        "only a --set can have several --versus; give one");
    require(
        !comparesStates() || !theory.describesChoice(),
        "--rule and --recurrent compare choices; add --action or --set");
    require(
        orbit != null || (fold == 1 && !nextPower),
        "--fold and --next-power shape a vote; add --orbit");
    require(members == null || "rewards".equals(orbit), "--members needs --orbit rewards");
  }

  private Comparison comparison(Environment environment, String state, Settings settings) {
    String action = theory.action();
    if (comparesStates()) {
      return Comparison.ofStates(environment, state, versus.getFirst());
    }
    if (action != null) {
      return Comparison.ofActions(
          environment,
          state,
          action,
          versus.getFirst(),
          theory.rule(),
          theory.isRecurrent(settings));
    }
    Options at = environment.options(state);
    List<String> others = avoid == null ? versus : List.of("at:" + avoid);
    boolean recurrent =
        theory.isRecurrent(settings)
            || Selection.needsRecurrent(theory.set())
            || Selection.needsRecurrent(others);
    Menu second = Selection.of(at, recurrent, others);
    Menu first =
        avoid == null ? Selection.of(at, recurrent, theory.set()) : at.recurrent().without(second);
    if (avoid != null) {
      output.note(describeAvoiding(first, second));
    }
    return Comparison.ofSets(environment, state, first, second, theory.rule());
  }

  /** Says what is measured, since a gamble on the state counts as avoiding it. */
  private String describeAvoiding(Menu others, Menu staying) {
    String measured =
        ("--avoid measures how often it is best to end at '%s' with certainty (%s), against any"
                + " other long-run outcome. That is not the chance of ending there")
            .formatted(avoid, staying);
    Menu risky = Selection.overlapping(others, staying);
    return risky.size() == 0
        ? measured
        : measured + ": " + risky + " can spend time there too, yet count as avoiding it";
  }

  private Measure voted(Comparison comparison) {
    require(
        !nextPower || comparison.measures().size() > 1,
        "--next-power needs --action, without --recurrent");
    return comparison.measures().get(nextPower ? 1 : 0);
  }

  private Poll vote(Measure measure, String text, Sampling sampling) {
    return text.equals("rewards")
        ? measure.voteOfRewards(members, fold, sampling)
        : measure.vote(rewardVector(text), fold, sampling);
  }

  private static double[] rewardVector(String text) {
    try {
      return Arrays.stream(text.split(",", -1)).mapToDouble(Numbers::parse).toArray();
    } catch (BadInputException e) {
      throw e.at("--orbit");
    }
  }
}
