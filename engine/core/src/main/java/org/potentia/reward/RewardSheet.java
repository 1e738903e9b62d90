package org.potentia.reward;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.potentia.format.CsvSheet;
import org.potentia.format.Numbers;
import org.potentia.model.BadInputException;
import org.potentia.model.Limits;
import org.potentia.model.Model;

/** Reads reward vectors from a CSV file, under a header of state names or in the model's order. */
final class RewardSheet {
  private final Model model;
  private final List<String> names;
  private final List<double[]> rows = new ArrayList<>();

  /** States by their names without case or spaces; -1 where that leaves two alike. */
  private final Map<String, Integer> byLooseName = new HashMap<>();

  private RewardSheet(Model model) {
    this.model = model;
    this.names = model.mdp().stateNames();
    for (int state = 0; state < names.size(); state++) {
      byLooseName.merge(loose(names.get(state)), state, (_, _) -> -1);
    }
  }

  static ListedSampler read(Path file, Model model) {
    var reader = new RewardSheet(model);
    String wanted = "a header of state names, or a row of " + reader.names.size() + " rewards";
    try (CsvSheet sheet = CsvSheet.open(file, reader::isFirstRow, wanted)) {
      reader.readRows(sheet);
    }
    List<double[]> rows = reader.rows;
    return new ListedSampler(
        file,
        model,
        (row, into) -> System.arraycopy(rows.get((int) row), 0, into, 0, into.length),
        rows.size());
  }

  /** Generous, so that a faulty header or row is refused rather than passed over as a title. */
  private boolean isFirstRow(List<String> row) {
    // As where 0,5;0,25 is split at its commas.
    boolean splitWrongly =
        row.stream().anyMatch(f -> f.chars().anyMatch(c -> ";\t|".indexOf(c) >= 0) && state(f) < 0);
    long known = row.stream().filter(field -> isNumber(field) || state(field) >= 0).count();
    boolean mostlyKnown = 2 * known > row.size() && row.size() >= Math.min(2, names.size());
    return !splitWrongly && (mostlyKnown || row.size() >= Math.max(2, names.size()));
  }

  private void readRows(CsvSheet sheet) {
    List<String> first = sheet.header();
    List<String> filled = first.stream().filter(field -> !field.isEmpty()).toList();
    if (!filled.stream().allMatch(RewardSheet::isNumber)) {
      int[] columns = columnsByName(sheet);
      while (sheet.next()) {
        if (!sheet.repeatsHeader()) {
          addRow(sheet, columns);
        }
      }
    } else if (namesEveryState(filled)) {
      readUnderNumbers(sheet, columnsByName(sheet));
    } else if (filled.equals(IntStream.range(0, names.size()).mapToObj(Integer::toString).toList())) {
      readUnderNumbers(sheet, filled.stream().mapToInt(first::indexOf).toArray());
    } else {
      readWithoutHeader(sheet);
    }
  }

  private void readWithoutHeader(CsvSheet sheet) {
    if (sheet.header().size() != names.size()) {
      throw sheet.fault(
          "the row has %s rewards but the model has %s states; give one vector in each row"
              .formatted(sheet.header().size(), names.size()));
    }
    int[] columns = IntStream.range(0, names.size()).toArray();
    do {
      addRow(sheet, columns);
    } while (sheet.next());
  }

  /**
   * Reads on from a row that numbers the states or, as pandas does, the columns. That is surely a
   * header only if it has an index column or differs in kind from the rows below.
   */
  private void readUnderNumbers(CsvSheet sheet, int[] columns) {
    BadInputException ambiguous =
        sheet.fault(
            "this row could be state numbers or rewards. If it is rewards, write its 0 as 0.0; if"
                + " it is a header, write a reward below it with a decimal point");
    boolean header = sheet.header().size() > names.size();
    while (sheet.next()) {
      addRow(sheet, columns);
      header = header || !Arrays.stream(columns).allMatch(column -> isWhole(sheet.field(column)));
    }
    if (!header) {
      throw ambiguous;
    }
  }

  private boolean namesEveryState(List<String> headings) {
    return headings.size() == names.size()
        && headings.stream().mapToInt(this::state).filter(s -> s >= 0).distinct().count()
            == names.size();
  }

  /** A column with no heading, such as pandas' index, is passed over. */
  private int[] columnsByName(CsvSheet sheet) {
    int[] columns = new int[names.size()];
    Arrays.fill(columns, -1);
    for (int column = 0; column < sheet.header().size(); column++) {
      String heading = sheet.header().get(column);
      if (heading.isEmpty()) {
        continue;
      }
      int state = state(heading);
      if (state < 0) {
        throw sheet.fault(
            heading.startsWith("(") && !heading.endsWith(")")
                ? "a name is split at its comma; put quotes round it, as in \"(0, 1)\""
                : new StateFinder(model).unknown(heading));
      }
      if (columns[state] >= 0) {
        throw sheet.fault("two columns are headed '" + heading + "'; remove one");
      }
      columns[state] = column;
    }
    for (int state = 0; state < columns.length; state++) {
      if (columns[state] < 0) {
        throw sheet.fault("no column is headed '" + names.get(state) + "'; add one");
      }
    }
    return columns;
  }

  private void addRow(CsvSheet sheet, int[] columns) {
    // Leaves half of the heap for the model and the solver.
    if (!Limits.fits(2.0 * (rows.size() + 1) * Double.BYTES * (columns.length + 3))) {
      throw sheet.fault("the rewards do not fit the heap; save them as .npy, which needs none");
    }
    double[] rewards = new double[columns.length];
    for (int state = 0; state < columns.length; state++) {
      if (sheet.field(columns[state]).isEmpty()) {
        throw sheet.fault("the row has no reward for '" + names.get(state) + "'; add it");
      }
      rewards[state] = sheet.number(columns[state]);
    }
    rows.add(rewards);
  }

  private int state(String heading) {
    int state = names.indexOf(heading);
    return state >= 0 ? state : byLooseName.getOrDefault(loose(heading), -1);
  }

  private static String loose(String name) {
    return name.toLowerCase(Locale.ROOT).replace(" ", "");
  }

  private static boolean isNumber(String field) {
    return !Double.isNaN(Numbers.parseOrNaN(field));
  }

  private static boolean isWhole(String field) {
    return field.chars().allMatch(c -> c == '-' || Character.isDigit(c));
  }
}
