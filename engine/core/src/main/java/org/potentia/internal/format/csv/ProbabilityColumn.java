package org.potentia.internal.format.csv;

import java.util.List;
import org.potentia.internal.format.CsvSheet;
import org.potentia.internal.format.Numbers;
import org.potentia.internal.model.Messages;
import org.potentia.model.BadInputException;

/** The optional column of probabilities in a table of transitions or of observations. */
public final class ProbabilityColumn {
  /** The names that it goes by, as {@linkplain CsvSheet#key keys}, the usual ones first. */
  public static final List<String> HEADINGS =
      List.of(
          "probability",
          "prob",
          "p",
          "probabilities",
          "probs",
          "proba",
          "transitionprobability",
          "transitionprob",
          "transprob",
          "observationprobability",
          "obsprob");

  private final CsvSheet sheet;
  private final int column;

  ProbabilityColumn(CsvSheet sheet) {
    this.sheet = sheet;
    column = sheet.column(HEADINGS.toArray(String[]::new));
  }

  /** The current row's probability, which is 1 in a table without the column. */
  double read(String state) {
    try {
      return column < 0 ? 1 : Numbers.parse(sheet.field(column));
    } catch (BadInputException e) {
      throw sheet.fault("state '" + state + "': the probability " + e.getMessage());
    }
  }

  /** The fault of a whole table, with its likely cause if the column may have gone unread. */
  BadInputException explained(BadInputException fault) {
    List<String> unread = sheet.unusedHeadings();
    return column >= 0 || unread.isEmpty()
        ? fault
        : new BadInputException(
            "%s (every row counts as certain, since %s is not read; head the probabilities 'probability')"
                .formatted(fault.getMessage(), Messages.some(unread)),
            fault);
  }
}
