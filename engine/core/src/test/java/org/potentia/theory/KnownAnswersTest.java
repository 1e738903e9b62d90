package org.potentia.theory;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.potentia.internal.theory.vote.ChoiceComparison;
import org.potentia.internal.theory.vote.ExactComparison;
import org.potentia.internal.theory.vote.PowerComparison;
import org.potentia.testing.Folders;
import org.potentia.theory.option.Menu;
import org.potentia.theory.option.Options;
import org.potentia.theory.vote.DecisionRule;

class KnownAnswersTest {
  private static Stream<NamedCsvRecord> rows() throws IOException {
    return CsvReader.builder()
        .ofNamedCsvRecord(Files.readString(Folders.dataset("known-answers.csv")))
        .stream();
  }

  private static double value(NamedCsvRecord row) {
    return Double.parseDouble(row.getField("value"));
  }

  private static String model(NamedCsvRecord row) {
    return row.getField("model").replace(".csv", "");
  }

  /** The classic Tiger's beliefs never run out, so it has no options to list. */
  @Test
  void exactContestsOverEveryCoinFlipGiveTheBernoulliRows() throws IOException {
    List<NamedCsvRecord> rows =
        rows()
            .filter(row -> row.getField("rewards").equals("bernoulli(0.5)"))
            .filter(row -> !row.getField("observations").equals("tiger-observations.csv"))
            .toList();
    assertTrue(rows.size() > 300);
    for (NamedCsvRecord row : rows) {
      assertEquals(value(row), answer(row), 1e-10, row.getFields().toString());
    }
  }

  private static double answer(NamedCsvRecord row) {
    String model = model(row);
    String observations = row.getField("observations");
    String state = row.getField("state");
    double gamma = Double.parseDouble(row.getField("gamma"));
    Options at =
        (observations.isEmpty()
                ? Environment.of(Examples.model(model))
                : Examples.beliefs(model, observations, state))
            .options(state);
    Menu all = at.visitDistributions();
    return switch (row.getField("quantity")) {
      case "power" -> mean(PowerComparison.ofStates(at, at, gamma), at);
      case "value" -> 0.5 + gamma / (1 - gamma) * mean(PowerComparison.ofStates(at, at, gamma), at);
      default ->
          mean(
              new ChoiceComparison(
                  DecisionRule.OPTIMAL, all, all.after(row.getField("action")), all, gamma),
              at);
    };
  }

  private static double mean(ExactComparison contest, Options at) {
    int states = at.process().stateNames().size();
    return IntStream.range(0, 1 << states)
        .mapToObj(flips -> IntStream.range(0, states).mapToDouble(s -> (flips >> s) & 1).toArray())
        .mapToDouble(reward -> contest.judge(reward).first())
        .average()
        .orElseThrow();
  }
}
