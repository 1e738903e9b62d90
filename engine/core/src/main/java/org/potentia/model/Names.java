package org.potentia.model;

import it.unimi.dsi.fastutil.objects.Object2IntMap;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.io.Serializable;
import java.util.AbstractList;
import java.util.Objects;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/** An immutable list of distinct names in which a name is found in constant time. */
abstract class Names extends AbstractList<String> implements RandomAccess, Serializable {
  /** Takes ownership of the array. */
  static Names of(String[] names) {
    return new Listed(names);
  }

  /** "0", "1", ..., made when read. */
  static Names numbered(int count) {
    return new Numbered(count);
  }

  /** The only place where the name could be, or -1. */
  abstract int candidate(String name);

  @Override
  public final int indexOf(@Nullable Object name) {
    int index = name instanceof String text ? candidate(text) : -1;
    return index >= 0 && index < size() && get(index).equals(name) ? index : -1;
  }

  @Override
  public final boolean contains(@Nullable Object name) {
    return indexOf(name) >= 0;
  }

  /** The text as a number, or -1. */
  static int number(String text) {
    try {
      return Integer.parseInt(text);
    } catch (NumberFormatException _) {
      return -1;
    }
  }

  private static final class Listed extends Names {
    private final String[] names;
    private transient volatile @Nullable Object2IntMap<String> numbers;

    Listed(String[] names) {
      this.names = names;
    }

    @Override
    int candidate(String name) {
      Object2IntMap<String> known = numbers;
      if (known == null) {
        known = new Object2IntOpenHashMap<>(names.length);
        for (int i = 0; i < names.length; i++) {
          known.put(names[i], i);
        }
        numbers = known;
      }
      return known.getOrDefault(name, -1);
    }

    @Override
    public String get(int index) {
      return names[index];
    }

    @Override
    public int size() {
      return names.length;
    }
  }

  private static final class Numbered extends Names {
    private final int count;

    Numbered(int count) {
      this.count = count;
    }

    @Override
    int candidate(String name) {
      return number(name);
    }

    @Override
    public String get(int index) {
      return Integer.toString(Objects.checkIndex(index, count));
    }

    @Override
    public int size() {
      return count;
    }
  }
}
