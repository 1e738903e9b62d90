package org.potentia.model;

import java.io.Serializable;
import java.util.AbstractList;
import java.util.Objects;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.model.Numbering;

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

  /** The name's index, or -1. */
  abstract int find(String name);

  @Override
  public final int indexOf(@Nullable Object name) {
    return name instanceof String text ? find(text) : -1;
  }

  /** The guess if that is where the name is, or else -1. */
  final int confirmed(int guess, String name) {
    return guess >= 0 && guess < size() && get(guess).equals(name) ? guess : -1;
  }

  @Override
  public final boolean contains(@Nullable Object name) {
    return indexOf(name) >= 0;
  }

  /** These names, and one for a state that users never name. */
  final Names followedBy(String last) {
    Names before = this;
    return new Names() {
      @Override
      int find(String name) {
        return before.find(name);
      }

      @Override
      public String get(int index) {
        return index == before.size() ? last : before.get(index);
      }

      @Override
      public int size() {
        return before.size() + 1;
      }
    };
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
    private transient volatile @Nullable Numbering numbering;

    Listed(String[] names) {
      this.names = names;
    }

    @Override
    int find(String name) {
      Numbering known = numbering;
      if (known == null) {
        known = new Numbering();
        for (String listed : names) {
          known.number(listed);
        }
        numbering = known;
      }
      return known.find(name);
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
    int find(String name) {
      return confirmed(number(name), name);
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
