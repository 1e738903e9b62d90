package org.potentia.internal.format.world;

import it.unimi.dsi.fastutil.HashCommon;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** A world's variables, each a small number, and the packing of their values into a state. */
final class Variables {
  /** Bits of a state. Few worlds need more than the first word, and those have no array. */
  static final class State {
    private static final long[] NO_MORE = {};

    private final long first;
    private final long[] rest;

    private State(long first, long[] rest) {
      this.first = first;
      this.rest = rest;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof State that && first == that.first && Arrays.equals(rest, that.rest);
    }

    @Override
    public int hashCode() {
      long hash = HashCommon.murmurHash3(first);
      for (long word : rest) {
        hash = HashCommon.murmurHash3(hash + word);
      }
      return (int) hash;
    }
  }

  private record Field(
      String name, IntFunction<String> text, int start, int word, int shift, int bits) {}

  private final List<Field> fields = new ArrayList<>();
  private int word;
  private int shift;

  /** Adds a variable whose values are below {@code count}, and returns its number. */
  int add(String name, int count, IntFunction<String> text, int start) {
    int bits = Integer.SIZE - Integer.numberOfLeadingZeros(count - 1);
    if (shift + bits > Long.SIZE) {
      word++;
      shift = 0;
    }
    fields.add(new Field(name, text, start, word, shift, bits));
    shift += bits;
    return fields.size() - 1;
  }

  /** Adds a variable whose values are indices into the words, and returns its number. */
  int add(String name, List<String> words, int start) {
    return add(name, words.size(), words::get, start);
  }

  int count() {
    return fields.size();
  }

  String name(int variable) {
    return fields.get(variable).name;
  }

  String text(State state, int variable) {
    return fields.get(variable).text.apply(get(state, variable));
  }

  int[] start() {
    return fields.stream().mapToInt(Field::start).toArray();
  }

  int get(State state, int variable) {
    Field field = fields.get(variable);
    long bits = field.word == 0 ? state.first : state.rest[field.word - 1];
    return (int) ((bits >>> field.shift) & ((1L << field.bits) - 1));
  }

  void unpack(State state, int[] values) {
    for (int v = 0; v < values.length; v++) {
      values[v] = get(state, v);
    }
  }

  State pack(int[] values) {
    long first = 0;
    long[] rest = word == 0 ? State.NO_MORE : new long[word];
    for (int v = 0; v < values.length; v++) {
      Field field = fields.get(v);
      long bits = (long) values[v] << field.shift;
      if (field.word == 0) {
        first |= bits;
      } else {
        rest[field.word - 1] |= bits;
      }
    }
    return new State(first, rest);
  }
}
