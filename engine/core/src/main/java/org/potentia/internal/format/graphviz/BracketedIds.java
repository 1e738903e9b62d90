package org.potentia.internal.format.graphviz;

import java.util.ArrayList;
import java.util.List;

/**
 * The node names of POWERplay's weighted graphs: {@code [s]} is a state, {@code [a]__[s]} its
 * action, and {@code [t]__[a]__[s]} that action's outcome.
 */
public final class BracketedIds {
  private static final String JOINT = "]__[";

  private BracketedIds() {}

  /** Whether the node is an action or an outcome. */
  static boolean isCompound(String id) {
    return isBracketed(id) && id.contains(JOINT);
  }

  private static boolean isBracketed(String id) {
    return id.startsWith("[") && id.endsWith("]");
  }

  /** The names between the brackets; none if the node is not named this way. */
  static List<String> parts(String id) {
    if (!isBracketed(id)) {
      return List.of();
    }
    var parts = new ArrayList<String>(3);
    int start = 1;
    for (int end = id.indexOf(JOINT); end >= 0; end = id.indexOf(JOINT, start)) {
      parts.add(id.substring(start, end));
      start = end + JOINT.length();
    }
    parts.add(id.substring(start, id.length() - 1));
    return parts;
  }

  /** The parts of the edge's head if that is its tail with one more part in front; else none. */
  public static List<String> step(DotParser.Edge edge) {
    List<String> parts = parts(edge.head());
    boolean extendsTail =
        parts.size() > 1
            && edge.head().endsWith(edge.tail())
            && edge.head().length()
                == parts.getFirst().length() + JOINT.length() + edge.tail().length();
    return extendsTail ? parts : List.of();
  }
}
