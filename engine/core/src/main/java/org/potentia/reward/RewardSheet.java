package org.potentia.reward;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.potentia.format.CsvSheet;
import org.potentia.format.Numbers;
import org.potentia.model.BadInputException;
import org.potentia.model.Limits;
import org.potentia.model.Model;

/** Reads reward vectors from a CSV file, under a header of state names or in the model's order. */
final class RewardSheet {
  private final CsvSheet sheet;
  private final Model model;
  private final int states;
  private final List<double[]> rows = new ArrayList<>();

  private RewardSheet(CsvSheet sheet, Model model) {
    this.sheet = sheet;
    this.model = model;
    this.states = model.mdp().stateCount();
  }

  static ListedSampler read(Path file, Model model) {
    String wanted = "a header of state names, or a reward for each of the model's states";
    try (CsvSheet sheet = CsvSheet.open(file, row -> isFirstRow(row, model), wanted)) {
      return new RewardSheet(sheet, model).readAll(file);
    }
  }

  /**
   * Any row that is mostly names or mostly numbers, so that a faulty one is not taken as a title.
   */
  private static boolean isFirstRow(List<String> row, Model model) {
    var finder = new StateFinder(model);
    long known = row.stream().filter(field -> isNumber(field) || finder.state(field) >= 0).count();
    int least = Math.min(2, model.mdp().stateCount());
    boolean splitWrongly = row.stream().anyMatch(field -> hasOtherSeparator(field, finder));
    return known > 0 && row.size() >= least && 2 * known >= row.size() && !splitWrongly;
  }

  /** As where {@code 0,5;0,25} is split at its commas. */
  private static boolean hasOtherSeparator(String field, StateFinder finder) {
    return field.chars().anyMatch(c -> ";\t|".indexOf(c) >= 0) && finder.state(field) < 0;
  }

  private ListedSampler readAll(Path file) {
    List<String> first = sheet.header();
    int[] columns = IntStream.range(0, states).toArray();
    boolean numeric = first.stream().allMatch(field -> field.isEmpty() || isNumber(field));
    boolean numbered = numeric && isNumberedHeader(first);
    if (numeric && !numbered) {
      if (first.size() != states) {
        throw sheet.fault(
            "the row has %s rewards but the model has %s states; give one vector in each row"
                .formatted(first.size(), states));
      }
      addRow(columns);
    } else {
      columns = columnsByState(numbered && !namesOnlyStates(first));
    }
    BadInputException ambiguous =
        sheet.fault(
            "this row could be state numbers or rewards. If it is rewards, write one as 0.0; if it"
                + " is a header, write a reward below it that way");
    boolean onlyDigits = true;
    while (sheet.next()) {
      if (numeric || !sheet.repeatsHeader()) {
        addRow(columns);
        onlyDigits = onlyDigits && Arrays.stream(columns).allMatch(c -> isDigits(sheet.field(c)));
      }
    }
    if (numbered && onlyDigits && !first.contains("")) {
      throw ambiguous;
    }
    return new ListedSampler(
        file,
        model,
        (row, into) -> System.arraycopy(rows.get((int) row), 0, into, 0, states),
        rows.size(),
        List.of());
  }

  /** Whether a row of numbers names the states, or counts the columns as pandas does. */
  private boolean isNumberedHeader(List<String> row) {
    List<String> headings = row.stream().filter(field -> !field.isEmpty()).toList();
    return headings.size() == states
        && headings.stream().distinct().count() == states
        && (namesOnlyStates(headings)
            || IntStream.range(0, states).allMatch(i -> headings.get(i).equals("" + i)));
  }

  private boolean namesOnlyStates(List<String> row) {
    return row.stream().allMatch(name -> name.isEmpty() || model.mdp().stateNames().contains(name));
  }

  /** A column with no heading, such as pandas' index, is passed over. */
  private int[] columnsByState(boolean byPosition) {
    var finder = new StateFinder(model);
    int[] columns = new int[states];
    Arrays.fill(columns, -1);
    for (int column = 0; column < sheet.header().size(); column++) {
      String name = sheet.header().get(column);
      if (name.isEmpty()) {
        continue;
      }
      int state = byPosition ? Integer.parseInt(name) : finder.state(name);
      if (state < 0) {
        throw sheet.fault(finder.unknown(name));
      }
      if (columns[state] >= 0) {
        throw sheet.fault("two columns are headed '" + name + "'; remove one");
      }
      columns[state] = column;
    }
    for (int state = 0; state < states; state++) {
      if (columns[state] < 0) {
        throw sheet.fault("no column is headed '" + model.mdp().stateName(state) + "'; add one");
      }
    }
    return columns;
  }

  private void addRow(int[] columns) {
    // Leaves half of the heap for the model and the solver.
    if (!Limits.fits(2.0 * (rows.size() + 1) * (Double.BYTES * (double) states + 24))) {
      throw sheet.fault("the rewards do not fit the heap; save them as .npy, which needs none");
    }
    double[] rewards = new double[states];
    for (int state = 0; state < states; state++) {
      if (sheet.field(columns[state]).isEmpty()) {
        throw sheet.fault(
            "the row has no reward for '" + model.mdp().stateName(state) + "'; add it");
      }
      rewards[state] = sheet.number(columns[state]);
    }
    rows.add(rewards);
  }

  private static boolean isNumber(String field) {
    return !Double.isNaN(Numbers.parseOrNaN(field));
  }

  private static boolean isDigits(String field) {
    return field.chars().allMatch(c -> c == '-' || Character.isDigit(c));
  }
}
