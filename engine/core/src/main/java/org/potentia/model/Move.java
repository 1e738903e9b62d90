package org.potentia.model;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** The actions on a grid, in the order in which a cell lists them. */
public enum Move {
  STAY(0, 0),
  UP(-1, 0),
  DOWN(1, 0),
  LEFT(0, -1),
  RIGHT(0, 1),
  UP_LEFT(-1, -1),
  UP_RIGHT(-1, 1),
  DOWN_LEFT(1, -1),
  DOWN_RIGHT(1, 1);

  final int rowStep;
  final int columnStep;

  Move(int rowStep, int columnStep) {
    this.rowStep = rowStep;
    this.columnStep = columnStep;
  }

  /**
   * The move with this action name, in any letter case.
   *
   * @throws BadInputException if there is none
   */
  public static Move named(String name) {
    int index = actionNames().indexOf(name.strip().toLowerCase(Locale.ROOT).replace('-', '_'));
    if (index < 0) {
      throw new BadInputException(
          "'" + name + "' is not a direction; use one of " + String.join(", ", actionNames()));
    }
    return values()[index];
  }

  static List<String> actionNames() {
    return Arrays.stream(values()).map(Move::actionName).toList();
  }

  public String actionName() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** How many rows down the move goes. */
  public int rowStep() {
    return rowStep;
  }

  /** How many columns right the move goes. */
  public int columnStep() {
    return columnStep;
  }

  boolean isDiagonal() {
    return rowStep != 0 && columnStep != 0;
  }
}
