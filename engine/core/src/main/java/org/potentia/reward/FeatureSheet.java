package org.potentia.reward;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.potentia.internal.format.CsvSheet;
import org.potentia.internal.format.DecimalMarks;
import org.potentia.internal.model.Limits;
import org.potentia.model.BadInputException;
import org.potentia.model.Model;

/**
 * Reads features from a CSV file, a row for each state. The rows are in the model's order, unless a
 * column names their states by conditions. The features' own headings do not matter.
 */
final class FeatureSheet {
  /** Headings of the column of states, or of row numbers. The earlier one wins. */
  private static final List<String> KEYS = List.of("state", "name", "id", "index", "unnamed0", "");

  private final Model model;
  private final int states;
  private final List<double[]> rows = new ArrayList<>();

  /** By state, its place in {@link #rows}, or -1. */
  private final int[] rowOfState;

  private FeatureSheet(Model model) {
    this.model = model;
    this.states = model.mdp().stateCount();
    this.rowOfState = new int[states];
  }

  static Features.Matrix read(Path file, Model model) {
    var reader = new FeatureSheet(model);
    reader
        .read(file, DecimalMarks::of)
        .corrected()
        .ifPresent(marks -> reader.read(file, _ -> marks));
    List<double[]> rows = reader.rows;
    int[] rowOfState = reader.rowOfState;
    int missing = IntArrayList.wrap(rowOfState).indexOf(-1);
    if (missing >= 0) {
      throw new BadInputException(
          "%s: no row gives the features of '%s'; give a row for each of the %s states"
              .formatted(file, model.mdp().stateName(missing), reader.states));
    }
    return new Features.Matrix(
        rows.getFirst().length,
        (state, into) ->
            System.arraycopy(rows.get(rowOfState[(int) state]), 0, into, 0, into.length));
  }

  /** Reads the rows afresh, and returns what their numbers showed. */
  private DecimalMarks read(Path file, Function<CsvSheet, DecimalMarks> marksOf) {
    rows.clear();
    Arrays.fill(rowOfState, -1);
    String wanted = "a header such as state,f1,f2, or the first state's features";
    try (CsvSheet sheet = CsvSheet.open(file, row -> isHeader(row) || isData(row), wanted)) {
      sheet.refuseTitles(FeatureSheet::isFaultyRow);
      DecimalMarks marks = marksOf.apply(sheet);
      List<String> first = sheet.header();
      boolean header = !isData(first);
      int key = header ? keyColumn(first) : RewardSheet.isNumber(first.getFirst()) ? -1 : 0;
      int[] columns =
          IntStream.range(0, first.size())
              .filter(column -> column != key && !(header && isKey(first.get(column))))
              .toArray();
      if (columns.length == 0) {
        throw sheet.fault("the header names no feature; add a column for each");
      }
      if (key < 0) {
        readInOrder(sheet, columns, marks);
      } else {
        readByName(sheet, key, header, columns, marks);
      }
      return marks;
    }
  }

  private void readInOrder(CsvSheet sheet, int[] columns, DecimalMarks marks) {
    // As pandas heads the columns of an array.
    boolean numbered = Arrays.stream(columns).allMatch(i -> sheet.field(i).equals("" + i));
    boolean whole = true;
    do {
      whole &= sheet.field(0).chars().allMatch(Character::isDigit);
      if (rows.size() == states && numbered) {
        rows.removeFirst();
        numbered = false;
      } else if (rows.size() == states) {
        throw sheet.fault("there are more rows than the " + states + " states; give one for each");
      }
      addRow(sheet, columns, marks);
      rowOfState[rows.size() - 1] = rows.size() - 1;
    } while (sheet.next());
    double start = rows.getFirst()[0];
    if (whole
        && start <= 1
        && columns.length > 1
        && rows.size() > 2
        && IntStream.range(0, rows.size()).allMatch(row -> rows.get(row)[0] == start + row)) {
      throw sheet.fault(
          "the first column could number the states or be a feature. If it numbers them, delete it; if it is a feature, write one of its numbers with a decimal point");
    }
  }

  private void readByName(
      CsvSheet sheet, int key, boolean header, int[] columns, DecimalMarks marks) {
    boolean counting = header && !CsvSheet.key(sheet.header().get(key)).equals(KEYS.getFirst());
    for (boolean more = !header || sheet.next(); more; more = sheet.next()) {
      if (header && sheet.repeatsHeader()) {
        continue;
      }
      String name = sheet.field(key);
      // Row numbers from 0 stand for the model's order, unless numbers are its states' names.
      counting &=
          rows.size() < states && name.equals("" + rows.size()) && model.mdp().findState(name) < 0;
      for (int state : counting ? new int[] {rows.size()} : statesOf(sheet, name)) {
        if (rowOfState[state] >= 0) {
          throw sheet.fault(
              "an earlier row gives the features of '%s' too; remove one"
                  .formatted(model.mdp().stateName(state)));
        }
        rowOfState[state] = rows.size();
      }
      addRow(sheet, columns, marks);
    }
  }

  private int[] statesOf(CsvSheet sheet, String condition) {
    try {
      return model.states(condition);
    } catch (BadInputException e) {
      boolean split = condition.lastIndexOf('(') > condition.lastIndexOf(')');
      throw sheet.fault(
          split
              ? "a name is split at its comma; put double quotes round it"
              : String.valueOf(e.getMessage()));
    }
  }

  private void addRow(CsvSheet sheet, int[] columns, DecimalMarks marks) {
    // Leaves room for the sparse copy, the model and the solver.
    if (!Limits.fits(4.0 * (rows.size() + 1) * Double.BYTES * (columns.length + 3))) {
      throw sheet.fault("the features do not fit the heap; give Java more, or save them as .npy");
    }
    double[] features = new double[columns.length];
    for (int i = 0; i < columns.length; i++) {
      if (sheet.field(columns[i]).isEmpty()) {
        throw sheet.fault("column " + (columns[i] + 1) + " is empty; give a number, such as 0");
      }
      features[i] = marks.number(sheet, columns[i]);
    }
    rows.add(features);
  }

  /** A header with no column of states says nothing that matters, and passes for a title. */
  private static boolean isHeader(List<String> row) {
    boolean fractions =
        row.stream()
            .anyMatch(
                field ->
                    RewardSheet.isNumber(field) && !field.chars().allMatch(Character::isDigit));
    return row.size() > 1 && keyColumn(row) >= 0 && !fractions;
  }

  /** Whether half of a line's fields are numbers. To skip it would shift the rows. */
  private static boolean isFaultyRow(String line) {
    List<String> fields = List.of(line.split("[,;\t|]", -1));
    long numbers = fields.stream().map(String::strip).filter(RewardSheet::isNumber).count();
    return !line.startsWith("#") && fields.size() > 1 && 2 * numbers >= fields.size();
  }

  private boolean isData(List<String> row) {
    String first = row.getFirst();
    return row.stream().skip(1).allMatch(RewardSheet::isNumber)
        && (RewardSheet.isNumber(first) || (row.size() > 1 && namesStates(first)));
  }

  private boolean namesStates(String condition) {
    try {
      return !condition.isEmpty() && model.states(condition).length > 0;
    } catch (BadInputException _) {
      return false;
    }
  }

  /** Only the first column may go without a heading. */
  private static int keyColumn(List<String> header) {
    List<String> headings = header.stream().map(CsvSheet::key).toList();
    return KEYS.stream()
        .mapToInt(
            key -> key.isEmpty() ? (header.getFirst().isEmpty() ? 0 : -1) : headings.indexOf(key))
        .filter(column -> column >= 0)
        .findFirst()
        .orElse(-1);
  }

  private static boolean isKey(String heading) {
    String key = CsvSheet.key(heading);
    return key.isEmpty() ? heading.isEmpty() : KEYS.contains(key);
  }
}
