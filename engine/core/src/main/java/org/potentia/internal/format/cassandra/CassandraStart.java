package org.potentia.internal.format.cassandra;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.potentia.internal.format.Numbers;
import org.potentia.internal.format.TextScanner;
import org.potentia.internal.model.Probabilities;
import org.potentia.model.BadInputException;

/** Reads the forms of a Cassandra file's start distribution. */
final class CassandraStart {
  private CassandraStart() {}

  static double[] uniform(int states) {
    double[] start = new double[states];
    Arrays.fill(start, 1.0 / states);
    return start;
  }

  /** Reads what follows the word {@code start}. */
  static double[] read(CassandraTokens tokens, CassandraSet states, TextScanner in)
      throws IOException {
    long line = tokens.line();
    boolean exclude = tokens.accept("exclude");
    boolean listed = exclude || tokens.accept("include");
    tokens.colon();
    var words = new ArrayList<String>();
    while (!tokens.atStatement()) {
      words.add(tokens.next());
    }
    try {
      return listed ? even(words, states, exclude) : plain(words, states);
    } catch (BadInputException e) {
      throw in.located(e.at("start"), line);
    }
  }

  private static double[] plain(List<String> words, CassandraSet states) {
    if (words.size() == 1 && states.find(words.getFirst()) >= 0) {
      return even(words, states, false);
    }
    if (words.size() == 1 && words.getFirst().equalsIgnoreCase("uniform")) {
      return uniform((int) states.size());
    }
    if (words.stream().anyMatch(word -> Double.isNaN(Numbers.parseOrNaN(word)))) {
      return even(words, states, false);
    }
    // Several whole numbers could be states, but more likely they are a vector with one missing.
    if (words.size() != states.size()) {
      throw new BadInputException(
          "%s numbers for %s states; give one for each, or list states after 'start include:'"
              .formatted(words.size(), states.size()));
    }
    double[] start = words.stream().mapToDouble(Numbers::parse).toArray();
    Probabilities.checkAndNormalise(start);
    return start;
  }

  /** The even distribution on the states listed, or on all the others. */
  private static double[] even(List<String> words, CassandraSet states, boolean exclude) {
    double[] start = new double[(int) states.size()];
    var possible = new BitSet();
    for (String word : words) {
      if (word.equals("*")) {
        possible.set(0, start.length);
      } else if (states.find(word) >= 0) {
        possible.set(states.find(word));
      } else {
        throw new BadInputException(states.unknown(word));
      }
    }
    if (exclude) {
      possible.flip(0, start.length);
    }
    if (possible.isEmpty()) {
      throw new BadInputException("no state is left to start in; allow at least one");
    }
    double share = 1.0 / possible.cardinality();
    possible.stream().forEach(state -> start[state] = share);
    return start;
  }
}
