package org.potentia.pair;

import org.jspecify.annotations.Nullable;

/** The name of a joint state or action, written as in {@code up_H^stay_A}. */
record JointName(String h, String a) {
  private static final String MIDDLE = "_H^";
  private static final String END = "_A";

  /** Null if the name is not joint. */
  static @Nullable JointName parse(String name) {
    int middle = name.indexOf(MIDDLE);
    if (middle < 0 || !name.endsWith(END)) {
      return null;
    }
    return new JointName(
        name.substring(0, middle),
        name.substring(middle + MIDDLE.length(), name.length() - END.length()));
  }

  /** Whether the name is that of a joint state with both agents in one place. */
  static boolean overlaps(String state) {
    JointName name = parse(state);
    return name != null && name.h.equals(name.a);
  }

  String of(Agent agent) {
    return agent == Agent.H ? h : a;
  }

  @Override
  public String toString() {
    return h + MIDDLE + a + END;
  }
}
