package org.potentia.internal.reward.input;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.potentia.internal.format.CsvSheet;
import org.potentia.internal.format.DecimalMarks;
import org.potentia.internal.model.Picks;
import org.potentia.model.BadInputException;
import org.potentia.model.Model;

/**
 * Reads features from a CSV file, a row for each state. The rows are in the model's order, unless a
 * column names their states by conditions. The features' own headings do not matter.
 */
public final class FeatureSheet extends NumberSheet {
  /** Headings of the column of states, or of row numbers. The earlier one wins. */
  private static final List<String> KEYS = List.of("state", "name", "id", "index", "unnamed0", "");

  private final Model model;
  private final int states;

  /** By state, its place in {@link #rows}, or -1. */
  private final int[] rowOfState;

  private FeatureSheet(Model model) {
    super(4);
    this.model = model;
    this.states = model.mdp().stateCount();
    this.rowOfState = new int[states];
  }

  public static Matrix read(Path file, Model model) {
    var reader = new FeatureSheet(model);
    reader.read(file, "a header such as state,f1,f2, or the first state's features");
    int missing = IntArrayList.wrap(reader.rowOfState).indexOf(-1);
    if (missing >= 0) {
      throw new BadInputException(
          "%s: no row gives the features of '%s'; give a row for each of the %s states"
              .formatted(file, model.mdp().stateName(missing), reader.states));
    }
    List<double[]> byState = Arrays.stream(reader.rowOfState).mapToObj(reader.rows::get).toList();
    return Matrix.of(byState, byState.getFirst().length);
  }

  @Override
  boolean isFirstRow(List<String> row) {
    return isHeader(row) || isData(row);
  }

  @Override
  void readRows(CsvSheet sheet, DecimalMarks marks) {
    Arrays.fill(rowOfState, -1);
    List<String> first = sheet.header();
    boolean header = !isData(first);
    int key = header ? keyColumn(first) : isFeature(first.getFirst()) ? -1 : 0;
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
    int firstNumber = 0;
    for (boolean more = !header || sheet.next(); more; more = sheet.next()) {
      if (header && sheet.repeatsHeader()) {
        continue;
      }
      String name = sheet.field(key);
      // Row numbers, from pandas' 0 or R's 1, stand for the model's order, unless they are names.
      firstNumber = rows.isEmpty() && name.equals("1") ? 1 : firstNumber;
      counting &=
          rows.size() < states
              && name.equals("" + (firstNumber + rows.size()))
              && model.mdp().findState(name) < 0;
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

  /** A header with no column of states says nothing that matters, and passes for a title. */
  private static boolean isHeader(List<String> row) {
    boolean fractions =
        row.stream()
            .anyMatch(field -> isNumber(field) && !field.chars().allMatch(Character::isDigit));
    return row.size() > 1 && keyColumn(row) >= 0 && !fractions;
  }

  /** Whether half of a line's fields are numbers. To skip it would shift the rows. */
  @Override
  boolean isFaultyRow(String line) {
    List<String> fields = List.of(line.split("[,;\t|]", -1));
    long numbers = fields.stream().map(String::strip).filter(this::isFeature).count();
    return fields.size() > 1 && 2 * numbers >= fields.size();
  }

  private boolean isData(List<String> row) {
    String first = row.getFirst();
    return row.stream().skip(1).allMatch(this::isFeature)
        && (isFeature(first) || (row.size() > 1 && Picks.isCondition(model, first)));
  }

  private boolean isFeature(String field) {
    return isNumber(field) || (isTruth(field) && !Picks.isCondition(model, field));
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
