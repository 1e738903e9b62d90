package org.potentia.internal.lanes;

/**
 * A kernel's first calls should be short. Within long ones HotSpot compiles it for the loop that it
 * is in, drops that code where the loop ends, and so compiles it up to five times.
 */
public final class WarmUp {
  /** After this many, the launcher's flags have had a kernel compiled, once. */
  public static final int CALLS = 200;

  private WarmUp() {}
}
