package org.potentia.internal.belief;

/** How far a search for reachable beliefs may go. Its entries are their possible states. */
public final class SearchBudget {
  private static final int ENTRIES_PER_BELIEF = 100;

  private final long mostBeliefs;
  private final long mostEntries;

  /** Allows for the roots, and for so many beliefs more. */
  public SearchBudget(int roots, long rootEntries, long budget) {
    mostBeliefs = roots + budget;
    mostEntries = rootEntries + ENTRIES_PER_BELIEF * budget;
  }

  public boolean covers(int beliefs, long entries) {
    return beliefs <= mostBeliefs && entries <= mostEntries;
  }
}
