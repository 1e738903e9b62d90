package org.potentia.internal.format.cassandra;

import static org.potentia.internal.format.cassandra.CassandraSet.ALL;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.stream.IntStream;

/**
 * The T or O table of a Cassandra file, by action, row and column, held as the rules that set it.
 * Wildcards are never expanded, so memory follows the file and not the table.
 *
 * <p>A rule sets one column of the rows it matches, or all of them. Rules are numbered from 1 in
 * the file's order, and those for one action (or all) and one row (or all) form a chain, newest
 * first. A row is resolved by walking its four chains back to the newest rule that set it whole.
 */
final class CassandraTable {
  /** In place of a column: 1 on the diagonal and 0 elsewhere. */
  static final int IDENTITY = -2;

  /** In place of a column: the start distribution. */
  static final int RESET = -3;

  private static final int NO_RULE = 0;

  /** Told of a row's positive entries. */
  interface Entries {
    void accept(int column, double probability);
  }

  private final int actions;
  private final int rows;
  private final int columns;
  private final int[] newest;
  private final IntArrayList older = IntArrayList.of(NO_RULE);
  private final IntArrayList ruleColumn = IntArrayList.of(ALL);
  private final DoubleArrayList ruleValue = DoubleArrayList.of(0);
  private final IntArrayList ruleLine = IntArrayList.of(0);

  /** Zeros for a column of every row, by action and column. In a chain, each row would pay. */
  private final Long2IntOpenHashMap clearedBy = new Long2IntOpenHashMap();

  private double[] start = new double[0];
  private int[] startSupport = new int[0];

  // The walk in progress: the next rule of each chain, and for each column the last walk to set it.
  private final int[] cursors = new int[4];
  private final int[] setInWalk;
  private int walk;

  CassandraTable(int actions, int rows, int columns) {
    this.actions = actions;
    this.rows = rows;
    this.columns = columns;
    newest = new int[(actions + 1) * (rows + 1)];
    setInWalk = new int[columns];
  }

  int rows() {
    return rows;
  }

  int columns() {
    return columns;
  }

  /** Adds a rule, which replaces what earlier ones set. Any index may be {@code ALL}. */
  void set(int action, int row, int column, double value, long line) {
    int rule = older.size();
    older.add(newest[chain(action, row)]);
    ruleColumn.add(column);
    ruleValue.add(value);
    ruleLine.add((int) Math.min(line, Integer.MAX_VALUE));
    if (row == ALL && column >= 0 && value == 0) {
      clearedBy.put(cell(action, column), rule);
    } else {
      newest[chain(action, row)] = rule;
    }
  }

  int ruleCount() {
    return older.size() - 1;
  }

  /** Says what {@link #RESET} stands for. */
  void resetTo(double[] distribution) {
    start = distribution;
    startSupport = IntStream.range(0, start.length).filter(s -> start[s] > 0).toArray();
  }

  /** The line of the last rule for the row, or 0. */
  int line(int action, int row) {
    beginWalk(action, row);
    return ruleLine.getInt(nextRule());
  }

  /** Whether no rule singles out an action in this row. */
  boolean ignoresAction(int row) {
    for (int action = 0; action < actions; action++) {
      if (newest[chain(action, row)] != NO_RULE || newest[chain(action, ALL)] != NO_RULE) {
        return false;
      }
    }
    return clearedBy.isEmpty();
  }

  /** At least the number of the row's positive entries, found without listing them. */
  long sizeBound(int action, int row) {
    beginWalk(action, row);
    long size = 0;
    int rule = nextRule();
    for (; ruleColumn.getInt(rule) >= 0; rule = nextRule()) {
      size += ruleValue.getDouble(rule) > 0 ? 1 : 0;
    }
    return size
        + switch (ruleColumn.getInt(rule)) {
          case IDENTITY -> 1;
          case RESET -> startSupport.length;
          default -> ruleValue.getDouble(rule) > 0 ? columns : 0;
        };
  }

  void forEachEntry(int action, int row, Entries entries) {
    beginWalk(action, row);
    int rule = nextRule();
    for (; ruleColumn.getInt(rule) >= 0; rule = nextRule()) {
      offer(action, rule, ruleColumn.getInt(rule), ruleValue.getDouble(rule), entries);
    }
    if (ruleColumn.getInt(rule) == IDENTITY) {
      offer(action, rule, row, 1, entries);
    } else if (ruleColumn.getInt(rule) == RESET) {
      for (int state : startSupport) {
        offer(action, rule, state, start[state], entries);
      }
    } else if (ruleValue.getDouble(rule) > 0) {
      for (int column = 0; column < columns; column++) {
        offer(action, rule, column, ruleValue.getDouble(rule), entries);
      }
    }
  }

  /** Passes on a rule's value for a column, unless a newer rule has set that. */
  private void offer(int action, int rule, int column, double value, Entries entries) {
    if (setInWalk[column] != walk && value > 0 && !isCleared(action, column, rule)) {
      entries.accept(column, value);
    }
    setInWalk[column] = walk;
  }

  private boolean isCleared(int action, int column, int rule) {
    return !clearedBy.isEmpty()
        && Math.max(clearedBy.get(cell(action, column)), clearedBy.get(cell(ALL, column))) > rule;
  }

  private void beginWalk(int action, int row) {
    walk++;
    cursors[0] = newest[chain(action, row)];
    cursors[1] = newest[chain(action, ALL)];
    cursors[2] = newest[chain(ALL, row)];
    cursors[3] = newest[chain(ALL, ALL)];
  }

  /** The newest rule not yet walked. In the end that is {@link #NO_RULE}, which sets all to 0. */
  private int nextRule() {
    int latest = 0;
    for (int i = 1; i < cursors.length; i++) {
      latest = cursors[i] > cursors[latest] ? i : latest;
    }
    int rule = cursors[latest];
    cursors[latest] = older.getInt(rule);
    return rule;
  }

  private int chain(int action, int row) {
    return (action + 1) * (rows + 1) + row + 1;
  }

  private static long cell(int action, int column) {
    return (long) action << 32 | column;
  }
}
