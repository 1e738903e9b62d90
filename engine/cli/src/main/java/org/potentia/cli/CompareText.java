package org.potentia.cli;

import static org.potentia.internal.table.AlignedText.interval;
import static org.potentia.internal.table.AlignedText.rounded;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.potentia.theory.ComparisonResult;
import org.potentia.theory.proof.Theorem;
import org.potentia.theory.proof.Verdict;
import org.potentia.theory.sample.Difference;
import org.potentia.theory.sample.Poll;

/** The answer of {@code compare}, in words. */
final class CompareText {
  private final ComparisonResult report;
  private final List<String> lines = new ArrayList<>();

  private CompareText(ComparisonResult report) {
    this.report = report;
  }

  static List<String> lines(ComparisonResult report) {
    var text = new CompareText(report);
    text.lines.add(report.comparison().first() + " over " + report.comparison().second());
    text.lines.add("");
    report.verdicts().forEach(text::add);
    report
        .means()
        .forEach(mean -> text.add(about(mean.quantity(), mean.gamma()), mean.difference()));
    report.votes().forEach(vote -> text.add(about(vote.quantity(), vote.gamma()), vote.poll()));
    return text.lines;
  }

  private void add(Verdict verdict) {
    Theorem theorem = verdict.theorem();
    String part = theorem.part() == 0 ? "" : "(" + theorem.part() + ")";
    lines.add(theorem.title() + part + ", on " + theorem.quantity() + ": " + outcome(verdict));
    lines.add("  " + verdict.reason());
    if (verdict.holds()) {
      lines.add("  by " + report.involutions(verdict));
    }
  }

  private static String outcome(Verdict verdict) {
    return switch (verdict.status()) {
      case HOLDS -> verdict.strict() ? "holds, strictly" : "holds";
      case NO_INVOLUTION, PREMISE_FAILS -> "does not apply";
      case GAVE_UP, UNPROVEN -> "undecided";
      case PAST_LIMIT -> "not checked, as there are too many options to list";
    };
  }

  private void add(String quantity, Difference means) {
    lines.add("");
    lines.add(
        "Mean " + quantity + ", rewards " + report.rewards() + ", " + means.samples() + " samples");
    lines.add("  " + rounded(means.first().mean()) + " against " + rounded(means.second().mean()));
    lines.add(
        "  difference "
            + rounded(means.difference().mean())
            + ", 95% interval "
            + interval(means.difference().low(), means.difference().high()));
    if (means.undecided() > 0) {
      lines.add("  undecided in " + means.undecided() + " samples, where a side counts by half");
    }
  }

  private void add(String quantity, Poll poll) {
    lines.add("");
    lines.add("Vote on " + quantity + ", " + extent(poll));
    lines.add(
        "  "
            + poll.vote().greater()
            + " for, "
            + poll.vote().less()
            + " against, "
            + poll.vote().equal()
            + " tied"
            + (poll.undecided() == 0 ? "" : ", " + poll.undecided() + " undecided"));
    String times = poll.fold() == 1 ? "" : poll.fold() + " times ";
    if (poll.low() < poll.high()) {
      String kind = poll.isSampled() ? "95% interval " : "bounds ";
      lines.add(
          "  share for, less "
              + times
              + "share against: "
              + rounded(poll.lead())
              + ", "
              + kind
              + interval(poll.low(), poll.high()));
    }
    String sureness = poll.isSampled() ? ", by that interval" : "";
    String answer = poll.wins().map(wins -> (wins ? "yes" : "no") + sureness).orElse("undecided");
    lines.add("  at least " + times + "as many for as against: " + answer);
  }

  private static String extent(Poll poll) {
    if (poll.isSampled()) {
      return poll.judged()
          + " random members of "
          + (poll.orbitSize() == Long.MAX_VALUE ? "over 1e18" : poll.orbitSize());
    }
    return "the whole orbit of " + poll.judged() + (poll.exact() ? ", exactly" : ", numerically");
  }

  private static String about(String quantity, @Nullable Double gamma) {
    return quantity + (gamma == null ? " among RSDs" : " at γ = " + gamma);
  }
}
