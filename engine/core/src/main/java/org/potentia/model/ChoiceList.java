package org.potentia.model;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;

/** The choices of a model that is being built: each one's state, action and line in the source. */
final class ChoiceList {
  /** A state whose first choice is among so many of the last is searched without the index. */
  private static final int RECENT = 16;

  private final IntArrayList state = new IntArrayList();
  private final IntArrayList action = new IntArrayList();
  private final IntArrayList line = new IntArrayList();

  /** By state, one more than its first choice; 0 if it has none. */
  private final IntArrayList afterFirst = new IntArrayList();

  /** By state and action. A source that keeps each state's rows together seldom needs it. */
  private final Long2IntOpenHashMap index = new Long2IntOpenHashMap();

  private int indexed;

  void reserve(int count) {
    state.ensureCapacity(count);
    action.ensureCapacity(count);
    line.ensureCapacity(count);
  }

  int add(int ofState, int ofAction, int atLine) {
    while (afterFirst.size() <= ofState) {
      afterFirst.add(0);
    }
    if (!acts(ofState)) {
      afterFirst.set(ofState, size() + 1);
    }
    state.add(ofState);
    action.add(ofAction);
    line.add(atLine);
    return size() - 1;
  }

  /** The state's first choice with this action, or -1. */
  int find(int ofState, int ofAction) {
    int first = acts(ofState) ? afterFirst.getInt(ofState) - 1 : size();
    if (size() - first > RECENT) {
      for (; indexed < size(); indexed++) {
        index.putIfAbsent(key(state(indexed), action(indexed)), indexed);
      }
      return index.getOrDefault(key(ofState, ofAction), -1);
    }
    for (int choice = first; choice < size(); choice++) {
      if (state(choice) == ofState && action(choice) == ofAction) {
        return choice;
      }
    }
    return -1;
  }

  private static long key(int state, int action) {
    return (long) state << 32 | action;
  }

  boolean acts(int ofState) {
    return ofState < afterFirst.size() && afterFirst.getInt(ofState) > 0;
  }

  int size() {
    return state.size();
  }

  int state(int choice) {
    return state.getInt(choice);
  }

  int action(int choice) {
    return action.getInt(choice);
  }

  void setAction(int choice, int newAction) {
    action.set(choice, newAction);
  }

  int line(int choice) {
    return line.getInt(choice);
  }

  /** The memory that it takes once it holds so many, with its spare room. */
  double bytes(double count) {
    return 12 * Math.max(count, state.elements().length) + 32.0 * index.size();
  }
}
