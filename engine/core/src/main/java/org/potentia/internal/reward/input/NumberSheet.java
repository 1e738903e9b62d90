package org.potentia.internal.reward.input;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.potentia.internal.format.CsvSheet;
import org.potentia.internal.format.DecimalMarks;
import org.potentia.internal.format.Numbers;
import org.potentia.internal.model.Limits;

/** What tables of rewards and of features share: rows of numbers, which are kept in memory. */
abstract class NumberSheet {
  final List<double[]> rows = new ArrayList<>();

  /** How many times their own size the rows need of the heap, with what is made of them. */
  private final int heapFactor;

  NumberSheet(int heapFactor) {
    this.heapFactor = heapFactor;
  }

  /** Tells the table's first row from titles, and from lines split at the wrong places. */
  abstract boolean isFirstRow(List<String> row);

  /** Whether a line above the first row is a faulty row, and so must not pass for a title. */
  abstract boolean isFaultyRow(String line);

  /** Reads the whole table afresh, through {@link #addRow}. */
  abstract void readRows(CsvSheet sheet, DecimalMarks marks);

  /**
   * Reads the file; and again, if its later numbers show that earlier ones had thousands
   * separators.
   *
   * @param wanted what the table should start with, for a message
   */
  final void read(Path file, String wanted) {
    read(file, wanted, DecimalMarks::of)
        .corrected()
        .ifPresent(marks -> read(file, wanted, _ -> marks));
  }

  private DecimalMarks read(Path file, String wanted, Function<CsvSheet, DecimalMarks> marksOf) {
    rows.clear();
    try (CsvSheet sheet = CsvSheet.open(file, this::isFirstRow, wanted)) {
      sheet.refuseTitles(line -> !line.startsWith("#") && isFaultyRow(line));
      DecimalMarks marks = marksOf.apply(sheet);
      readRows(sheet, marks);
      return marks;
    }
  }

  /** Adds the numbers in these columns of the sheet's current row. */
  final void addRow(CsvSheet sheet, int[] columns, DecimalMarks marks) {
    if (!Limits.fits(heapFactor * (rows.size() + 1.0) * Double.BYTES * (columns.length + 3))) {
      throw sheet.fault("the numbers do not fit the heap; give Java more, or save them as .npy");
    }
    double[] row = new double[columns.length];
    for (int i = 0; i < columns.length; i++) {
      String field = sheet.field(columns[i]);
      if (field.isEmpty()) {
        throw sheet.fault("column " + (columns[i] + 1) + " is empty; give a number, such as 0");
      }
      row[i] = isTruth(field) ? (sheet.flag(columns[i]) ? 1 : 0) : marks.number(sheet, columns[i]);
    }
    rows.add(row);
  }

  /** As pandas and R write a column of indicators. */
  static boolean isTruth(String field) {
    return field.equalsIgnoreCase("true") || field.equalsIgnoreCase("false");
  }

  static boolean isNumber(String field) {
    return !Double.isNaN(Numbers.parseOrNaN(field)) || DecimalMarks.isGrouped(field);
  }
}
