package org.potentia.internal.exact;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/** Finds the vertices of a convex hull by linear programming. */
public final class ConvexHull {
  private ConvexHull() {}

  /**
   * Clarkson's method: a point is tested only against the vertices found so far, and a direction
   * that separates it from them leads to one more.
   *
   * @param points distinct, and with no negative entry
   * @param known positions of points that are already known to be vertices
   * @return the positions of all vertices
   */
  public static BitSet vertices(List<RationalVector> points, BitSet known) {
    var vertices = (BitSet) known.clone();
    for (int p = 0; p < points.size(); p++) {
      if (vertices.get(p)) {
        continue;
      }
      RationalVector point = points.get(p);
      // Only points that are zero wherever this one is can mix to it.
      int[] face =
          IntStream.range(0, points.size()).filter(q -> points.get(q).isWithin(point)).toArray();
      while (!vertices.get(p)) {
        List<RationalVector> leads =
            Arrays.stream(face)
                .filter(vertices::get)
                .mapToObj(q -> point.minus(points.get(q)))
                .toList();
        if (!(Separation.of(leads) instanceof Separation.Direction(RationalVector direction))) {
          break;
        }
        vertices.set(furthest(points, face, direction));
      }
    }
    return vertices;
  }

  /** Ties go to the lexicographically largest point, which is a vertex. */
  private static int furthest(List<RationalVector> points, int[] face, RationalVector direction) {
    Map<Integer, BigFraction> heights = new HashMap<>();
    return Arrays.stream(face)
        .boxed()
        .max(
            Comparator.<Integer, BigFraction>comparing(
                    p -> heights.computeIfAbsent(p, _ -> points.get(p).dot(direction)))
                .thenComparing((p, q) -> points.get(p).minus(points.get(q)).value(0).signum()))
        .orElseThrow();
  }
}
