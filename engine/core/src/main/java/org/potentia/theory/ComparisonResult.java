package org.potentia.theory;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.potentia.reward.Rewards;
import org.potentia.table.Table;
import org.potentia.theory.proof.Verdict;
import org.potentia.theory.sample.Difference;
import org.potentia.theory.sample.Poll;

/**
 * The answer of the command {@code compare}.
 *
 * @param comparison the question
 * @param rewards their distribution
 * @param verdicts of the theorems
 * @param means by discount and quantity
 * @param votes by discount; none without an orbit
 */
public record ComparisonResult(
    Comparison comparison,
    Rewards rewards,
    List<Verdict> verdicts,
    List<Mean> means,
    List<Ballot> votes) {
  /** The same for every question. A row leaves empty those of the other sections. */
  private static final String CSV_COLUMNS =
      "section,name,part,quantity,gamma,holds,strict,status,copies,involution,reason,first,second,"
          + "difference,difference_se,low,high,error_bound,samples,greater,less,equal,undecided,"
          + "exact,orbit_size,fold,lead,wins";

  /** The discount is null where the choice is among RSDs, which none bears on. */
  public record Mean(String quantity, @Nullable Double gamma, Difference difference) {}

  public record Ballot(String quantity, @Nullable Double gamma, Poll poll) {}

  /** The results of several discounts as one. */
  public static ComparisonResult concat(List<ComparisonResult> parts) {
    ComparisonResult first = parts.getFirst();
    return new ComparisonResult(
        first.comparison,
        first.rewards,
        first.verdicts,
        parts.stream().flatMap(part -> part.means.stream()).toList(),
        parts.stream().flatMap(part -> part.votes.stream()).toList());
  }

  /** What the command prints as JSON. */
  public Map<String, @Nullable Object> document() {
    var document = new LinkedHashMap<String, @Nullable Object>();
    document.put("first", comparison.first());
    document.put("second", comparison.second());
    document.put("rewards", rewards.toString());
    document.put("theorems", verdicts.stream().map(this::fields).toList());
    document.put("differences", means.stream().map(this::fields).toList());
    List<?> ballots = votes.stream().map(this::fields).toList();
    document.put("votes", ballots.size() > 1 ? ballots : ballots.stream().findFirst().orElse(null));
    return document;
  }

  /** What it prints as CSV: a row for each theorem, difference and vote. */
  public Table table() {
    List<String> columns = List.of(CSV_COLUMNS.split(",", -1));
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (Verdict verdict : verdicts) {
      Map<String, @Nullable Object> fields = fields(verdict);
      fields.put("involution", involutions(verdict));
      rows.add(row("theorem", fields, columns));
    }
    means.forEach(each -> rows.add(row("difference", fields(each), columns)));
    votes.forEach(each -> rows.add(row("vote", fields(each), columns)));
    return new Table(columns, rows);
  }

  /** The certificate's swaps, with a semicolon between one copy's and the next. */
  public String involutions(Verdict verdict) {
    return verdict.involutions().stream()
        .map(phi -> phi.text(comparison.stateNames()))
        .collect(Collectors.joining("; "));
  }

  private static List<@Nullable Object> row(
      String section, Map<String, @Nullable Object> fields, List<String> columns) {
    fields.put("section", section);
    return Table.row(columns.stream().map(fields::get).toArray());
  }

  private Map<String, @Nullable Object> fields(Verdict verdict) {
    List<List<List<String>>> swaps =
        verdict.involutions().stream().map(phi -> phi.pairs(comparison.stateNames())).toList();
    var fields = new LinkedHashMap<String, @Nullable Object>();
    fields.put("name", verdict.theorem().title());
    fields.put("part", verdict.theorem().part() == 0 ? null : verdict.theorem().part());
    fields.put("quantity", verdict.theorem().quantity());
    fields.put("holds", verdict.holds());
    fields.put("strict", verdict.strict());
    fields.put("status", verdict.status().name().toLowerCase(Locale.ROOT));
    fields.put("reason", verdict.reason());
    fields.put("involution", swaps.isEmpty() ? List.of() : swaps.getFirst());
    fields.put("copies", swaps.size());
    fields.put("involutions", swaps);
    return fields;
  }

  private Map<String, @Nullable Object> fields(Mean mean) {
    Map<String, @Nullable Object> fields = about(mean.quantity(), mean.gamma());
    Table table = mean.difference().table();
    table.columns().forEach(column -> fields.put(column, table.cell(0, column)));
    return fields;
  }

  private Map<String, @Nullable Object> fields(Ballot ballot) {
    Poll poll = ballot.poll();
    Map<String, @Nullable Object> fields = about(ballot.quantity(), ballot.gamma());
    fields.put("greater", poll.vote().greater());
    fields.put("less", poll.vote().less());
    fields.put("equal", poll.vote().equal());
    fields.put("undecided", poll.undecided());
    fields.put("exact", poll.exact());
    fields.put("orbit_size", poll.orbitSize() == Long.MAX_VALUE ? null : poll.orbitSize());
    fields.put("samples", poll.judged());
    fields.put("fold", poll.fold());
    fields.put("lead", poll.lead());
    fields.put("low", poll.low());
    fields.put("high", poll.high());
    fields.put("wins", poll.wins().orElse(null));
    return fields;
  }

  private static Map<String, @Nullable Object> about(String quantity, @Nullable Double gamma) {
    var fields = new LinkedHashMap<String, @Nullable Object>();
    fields.put("quantity", quantity);
    fields.put("gamma", gamma);
    return fields;
  }
}
