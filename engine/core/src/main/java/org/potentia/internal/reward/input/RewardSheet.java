package org.potentia.internal.reward.input;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.potentia.internal.format.CsvSheet;
import org.potentia.internal.format.DecimalMarks;
import org.potentia.internal.model.Spelling;
import org.potentia.model.BadInputException;
import org.potentia.model.Model;

/** Reads reward vectors from a CSV file, under a header of state names or in the model's order. */
public final class RewardSheet extends NumberSheet {
  private static final Pattern WORD_BREAK = Pattern.compile("[\\s,;|\"'\\[\\]]+");

  private final Model model;
  private final List<String> names;

  private final List<String> notes = new ArrayList<>();

  /** States by their names without case, spaces or underscores; -1 where that leaves two alike. */
  private final Map<String, Integer> byLooseName = new HashMap<>();

  private RewardSheet(Model model) {
    super(2);
    this.model = model;
    this.names = model.mdp().stateNames();
    for (int state = 0; state < names.size(); state++) {
      byLooseName.merge(loose(names.get(state)), state, (_, _) -> -1);
    }
  }

  public static ListedSampler read(Path file, Model model) {
    var reader = new RewardSheet(model);
    int states = model.mdp().stateCount();
    reader.read(file, "a header of state names, or a row of " + states + " rewards");
    List<String> notes = reader.notes.stream().map(note -> file + ": " + note).toList();
    return new ListedSampler(file, model, Matrix.of(reader.rows, states), notes, () -> {});
  }

  /** Whether a line that no separator makes a row of is mostly numbers, or names every state. */
  @Override
  boolean isFaultyRow(String line) {
    List<String> words = WORD_BREAK.splitAsStream(line).filter(word -> !word.isEmpty()).toList();
    long numbers = words.stream().filter(NumberSheet::isNumber).count();
    long named = words.stream().mapToInt(this::state).filter(s -> s >= 0).distinct().count();
    return 2 * numbers > words.size() || named == Math.max(2, names.size());
  }

  /** Generous, so that a faulty header or row is refused rather than passed over as a title. */
  @Override
  boolean isFirstRow(List<String> row) {
    // As where 0,5;0,25 is split at its commas.
    boolean splitWrongly =
        row.stream().anyMatch(f -> f.chars().anyMatch(c -> ";\t|".indexOf(c) >= 0) && state(f) < 0);
    long known = row.stream().filter(field -> isNumber(field) || state(field) >= 0).count();
    boolean mostlyKnown = 2 * known > row.size() && row.size() >= Math.min(2, names.size());
    return !splitWrongly && (mostlyKnown || row.size() >= Math.max(2, names.size()));
  }

  @Override
  void readRows(CsvSheet sheet, DecimalMarks marks) {
    notes.clear();
    List<String> first = sheet.header();
    List<String> filled = first.stream().filter(field -> !field.isEmpty()).toList();
    List<String> words = filled.stream().filter(field -> !isNumber(field)).toList();
    long named = filled.stream().mapToInt(this::state).filter(s -> s >= 0).distinct().count();
    if (named == names.size() && words.isEmpty() && filled.size() == names.size()) {
      readUnderStateNumbers(sheet, marks);
    } else if (words.equals(filled)
        || words.stream().anyMatch(word -> state(word) >= 0)
        || (named == names.size() && !words.isEmpty())) {
      int[] columns = columnsByName(sheet);
      while (sheet.next()) {
        if (!sheet.repeatsHeader()) {
          addRow(sheet, columns, marks);
        }
      }
    } else if (IntStream.range(0, filled.size()).allMatch(i -> filled.get(i).equals("" + i))) {
      throw ambiguous(sheet, "delete it");
    } else {
      readWithoutHeader(sheet, marks);
    }
  }

  private void readWithoutHeader(CsvSheet sheet, DecimalMarks marks) {
    if (sheet.header().size() != names.size()) {
      throw sheet.fault(
          "the row has %s rewards but the model has %s states; give one vector in each row"
              .formatted(sheet.header().size(), names.size()));
    }
    int[] columns = IntStream.range(0, names.size()).toArray();
    do {
      addRow(sheet, columns, marks);
    } while (sheet.next());
  }

  /** Such a row is a header if it has an index column, or differs in kind from the rows below. */
  private void readUnderStateNumbers(CsvSheet sheet, DecimalMarks marks) {
    int[] columns = columnsByName(sheet);
    BadInputException doubt = ambiguous(sheet, "write a reward below it with a decimal point");
    notes.add("line " + sheet.line() + " is read as a header of state names");
    boolean header = sheet.header().size() > names.size();
    while (sheet.next()) {
      addRow(sheet, columns, marks);
      header = header || !Arrays.stream(columns).allMatch(column -> isWhole(sheet.field(column)));
    }
    if (!header) {
      throw doubt;
    }
  }

  private static BadInputException ambiguous(CsvSheet sheet, String ifHeader) {
    return sheet.fault(
        "this row could be state numbers or rewards. If it is rewards, write its 0 as 0.0; if it is"
            + " a header, "
            + ifHeader);
  }

  /** Once every state has its column, any others are passed over. */
  private int[] columnsByName(CsvSheet sheet) {
    int[] columns = new int[names.size()];
    Arrays.fill(columns, -1);
    var others = new ArrayList<String>();
    for (int column = 0; column < sheet.header().size(); column++) {
      String heading = sheet.header().get(column);
      int state = state(heading);
      if (state >= 0 && columns[state] >= 0) {
        throw sheet.fault("two columns are headed '" + heading + "'; remove one");
      } else if (state >= 0) {
        columns[state] = column;
      } else if (!heading.isEmpty()) {
        others.add(heading);
      }
    }
    int missing = IntArrayList.wrap(columns).indexOf(-1);
    if (missing >= 0) {
      throw sheet.fault(whyMissing(names.get(missing), others));
    }
    if (!others.isEmpty()) {
      notes.add("columns that name no state are ignored, such as '" + others.getFirst() + "'");
    }
    return columns;
  }

  private String whyMissing(String state, List<String> otherHeadings) {
    if (otherHeadings.isEmpty()) {
      return "no column is headed '" + state + "'; add one";
    }
    return state.startsWith(otherHeadings.getFirst() + ",")
        ? "a name is split at its comma; put quotes round it, as in \"" + state + '"'
        : "no column is headed '%s', and the model has no state '%s'%s; inspect lists its states"
            .formatted(
                state,
                otherHeadings.getFirst(),
                Spelling.hint(otherHeadings.getFirst(), model.mdp().stateNames()));
  }

  private int state(String heading) {
    int state = names.indexOf(heading);
    return state >= 0 ? state : byLooseName.getOrDefault(loose(heading), -1);
  }

  private static String loose(String name) {
    return name.toLowerCase(Locale.ROOT).replace(" ", "").replace("_", "");
  }

  private static boolean isWhole(String field) {
    return field.chars().allMatch(c -> c == '-' || Character.isDigit(c));
  }
}
