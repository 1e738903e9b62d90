package org.potentia.internal.belief;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.potentia.internal.lanes.LaneArray;
import org.potentia.internal.reward.LinearMap;

/**
 * A map between lane arrays of numbers in [0, 1]. Each row of the result is the best of its
 * <em>options</em>, and an option is a row of a {@link LinearMap}.
 */
public final class Mixtures {
  final IntArrayList firstOption = IntArrayList.of(0);
  final LinearMap options = new LinearMap();

  /** What each belief expects of a number for each hidden state. */
  static Mixtures expectations(List<SparseBelief> beliefs) {
    var mixtures = new Mixtures();
    beliefs.forEach(belief -> mixtures.option(belief, state -> state).endRow());
    return mixtures;
  }

  /** These rows, in this order. */
  public static Mixtures selection(IntStream rows) {
    var mixtures = new Mixtures();
    rows.forEachOrdered(row -> mixtures.term(row, 1).endOption().endRow());
    return mixtures;
  }

  Mixtures term(int source, double weight) {
    options.term(source, weight);
    return this;
  }

  Mixtures endOption() {
    options.endRow();
    return this;
  }

  /** Adds a whole option: the expectation of each possible state's row. */
  public Mixtures option(SparseBelief belief, IntUnaryOperator rowOfState) {
    for (int k = 0; k < belief.size(); k++) {
      term(rowOfState.applyAsInt(belief.states[k]), belief.weights[k]);
    }
    return endOption();
  }

  void endRow() {
    firstOption.add(options.rows());
  }

  public int rows() {
    return firstOption.size() - 1;
  }

  /** See {@link LinearMap#roundings}. */
  int roundings() {
    return options.roundings();
  }

  /** Makes one thread's means to apply the map to arrays like this one. */
  public Mixer mixer(LaneArray like) {
    return new Mixer(
        MixKernel.of(like.type(), this), new LaneArray(like.type(), rows(), like.width()));
  }

  /** A map, with the array that holds its latest result. */
  public record Mixer(MixKernel kernel, LaneArray result) {
    public LaneArray apply(LaneArray source) {
      kernel.mix(source, result);
      return result;
    }
  }
}
