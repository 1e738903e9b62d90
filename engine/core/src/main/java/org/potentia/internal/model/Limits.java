package org.potentia.internal.model;

import java.util.Locale;
import org.potentia.model.BadInputException;

/** The largest models, and the refusal of one that is past them or past the heap. */
public final class Limits {
  public static final int MAX_STATES = 50_000_000;
  public static final int MAX_TRANSITIONS = 500_000_000;

  /** Past this, sums of squared rewards could overflow. */
  public static final double MAX_REWARD = 1e100;

  private static final long MIB = 1 << 20;

  /** The share of the heap that a model may fill; the collector needs the rest. */
  private static final double USABLE = 0.85;

  private Limits() {}

  /**
   * Refuses a model before its memory is taken. Sizes are doubles so that products cannot overflow.
   *
   * @param bytes the most memory that reading it takes at one time
   * @throws BadInputException with the size needed
   */
  public static void check(double states, double transitions, double bytes) {
    if (!allow(states, transitions, bytes)) {
      throw refusal(states, transitions, bytes);
    }
  }

  /** Like {@link #check}, for a reader's entries, with the place before the message. */
  public static void checkEntries(double entries, double bytesEach, String source, long line) {
    if (!allow(0, entries, entries * bytesEach)) {
      throw refusal(0, entries, entries * bytesEach).at(source, line);
    }
  }

  public static boolean allow(double states, double transitions, double bytes) {
    return states <= MAX_STATES && transitions <= MAX_TRANSITIONS && fits(bytes);
  }

  public static BadInputException refusal(double states, double transitions, double bytes) {
    if (states > MAX_STATES) {
      return pastLimit(states, "states", MAX_STATES, bytes);
    }
    return transitions > MAX_TRANSITIONS
        ? pastLimit(transitions, "transitions", MAX_TRANSITIONS, bytes)
        : pastHeap(bytes);
  }

  /** Whether so many bytes fit the heap. */
  public static boolean fits(double bytes) {
    return bytes <= USABLE * (double) Runtime.getRuntime().maxMemory();
  }

  /** The refusal of a model that needs so many bytes. */
  public static BadInputException pastHeap(double bytes) {
    return new BadInputException(
        String.format(
            Locale.ROOT,
            "the model needs about %,d MiB of memory, and the heap is %,d MiB; give Java more, as in"
                + " POTENTIA_JAVA_OPTS=-Xmx%dg",
            heapMib(bytes),
            Runtime.getRuntime().maxMemory() / MIB,
            Math.ceilDiv(2 * heapMib(bytes), 1024)));
  }

  /**
   * The most memory that a search for a model's states takes: small states and their hash table,
   * and the model's arrays while they grow.
   */
  public static double searchBytes(
      double states, int variables, double choices, double transitions) {
    return (80 + 4.0 * variables) * states + 14 * choices + 14 * transitions;
  }

  /** The refusal of a model of which a part, of this size, is already not {@link #allow}ed. */
  public static BadInputException unfinished(double states, double transitions, double bytes) {
    String size =
        String.format(
            Locale.ROOT,
            "the model has more than %,.0f states and %,.0f transitions, ",
            states,
            transitions);
    return new BadInputException(
        size
            + (allow(states, transitions, 0)
                ? String.format(
                    Locale.ROOT,
                    "too many for a heap of %,d MiB; make it smaller, or give Java more, as in"
                        + " POTENTIA_JAVA_OPTS=-Xmx%dg",
                    Runtime.getRuntime().maxMemory() / MIB,
                    Math.ceilDiv(2 * heapMib(bytes), 1024))
                : String.format(
                    Locale.ROOT,
                    "and the limits are %,d and %,d; make it smaller",
                    MAX_STATES,
                    MAX_TRANSITIONS)));
  }

  private static BadInputException pastLimit(double count, String what, int limit, double bytes) {
    return new BadInputException(
        String.format(
            Locale.ROOT,
            "the model has about %,.0f %s and would need %,d MiB of memory; the limit is %,d %s, so"
                + " use a smaller model",
            count,
            what,
            heapMib(bytes),
            limit,
            what));
  }

  private static long heapMib(double bytes) {
    return (long) Math.ceil(bytes / USABLE / MIB);
  }
}
