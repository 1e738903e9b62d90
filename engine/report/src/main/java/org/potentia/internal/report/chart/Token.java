package org.potentia.internal.report.chart;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.potentia.model.Variable;

/**
 * A thing on a map, such as a box or a door.
 *
 * @param character what the drawing has for it
 * @param cell where it is drawn, as its row and column
 * @param mover the variable whose value is its cell, if it moves
 * @param spentAt the variables' values at any of which it is used up, and so drawn faintly
 */
public record Token(
    Shape shape,
    String color,
    String character,
    List<Integer> cell,
    @Nullable String mover,
    Map<String, String> spentAt) {

  /** An outline, by its number of corners and the turn of the first from the top. */
  public enum Shape {
    DISC(24, 0, 1),
    SQUARE(4, 0.5, 1.3),
    DIAMOND(4, 0, 1.3),
    HEXAGON(6, 0.5, 1.15);

    private final int corners;
    private final double turn;
    private final double reach;

    Shape(int corners, double turn, double reach) {
      this.corners = corners;
      this.turn = turn;
      this.reach = reach;
    }

    List<Double> outline(double x, double y, double radius) {
      return Glyphs.regular(x, y, reach * radius, corners, turn);
    }
  }

  /** Its row and column at these values of some variables; null if it is off the map. */
  int @Nullable [] place(Map<String, String> values) {
    String value = mover == null ? null : values.get(mover);
    return value == null
        ? new int[] {cell.getFirst(), cell.getLast()}
        : Variable.coordinates(value);
  }

  /** Whether it is used up, or may be anywhere. */
  boolean isFaint(Map<String, String> values) {
    return (mover != null && !values.containsKey(mover))
        || spentAt.entrySet().stream()
            .anyMatch(at -> at.getValue().equals(values.get(at.getKey())));
  }
}
