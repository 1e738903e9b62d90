package org.potentia.reward;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.model.Limits;
import org.potentia.internal.reward.FeatureSampler;
import org.potentia.internal.reward.LinearMap;
import org.potentia.internal.reward.component.ComponentSampler;
import org.potentia.internal.reward.component.DrawnSampler;
import org.potentia.internal.reward.component.NonConstantBernoulli;
import org.potentia.internal.reward.input.Matrix;
import org.potentia.model.BadInputException;
import org.potentia.model.Model;

/**
 * Applies the {@link Term}s of a spec to a model: numbers the weights w that they draw, and builds
 * the Φ of r = Φw. In every term, the states of an override or a group have weights of their own.
 */
final class FeatureMapBuilder {
  /** Weights that one distribution draws together. */
  private record Part(Rewards distribution, IntArrayList weights) {}

  /** An entry of the map, with room for its list to grow. */
  private static final int BYTES_PER_ENTRY = 30;

  private static final int MAX_TERMS = 1000;

  private final Composite spec;
  private final Model model;
  private final int[] overrides;
  private final int[] leaders;
  private final List<Part> parts = new ArrayList<>();
  private final List<Block> blocks = new ArrayList<>();
  private int weights;

  /**
   * Takes, by state, what {@link SamplerBuilder} found.
   *
   * @param overrides the place of its override in the spec, or -1
   * @param leaders the first state of its group, or -1
   */
  FeatureMapBuilder(Composite spec, Model model, int[] overrides, int[] leaders) {
    this.spec = spec;
    this.model = model;
    this.overrides = overrides;
    this.leaders = leaders;
    int terms = spec.terms().size();
    BadInputException.require(
        terms <= MAX_TERMS,
        "there are over 1,000 by() and features(); put them in one file of features");
    double bytes = (double) BYTES_PER_ENTRY * terms * overrides.length;
    if (!Limits.fits(bytes)) {
      throw Limits.pastHeap(bytes);
    }
    spec.terms().forEach(term -> blocks.add(new Block(term)));
  }

  RewardSampler sampler() {
    boolean means = blocks.stream().allMatch(block -> block.matrix == null);
    BadInputException.require(
        !spec.unequal() || (means && blocks.size() == 1),
        "not_all_equal cannot go with features() or several by(); drop it");
    BadInputException.require(
        blocks.size() == 1 || !spec.base().equals(Rewards.eachState()),
        "each_state takes the values of one term in turn; join the terms, as in by(agent,key), or"
            + " sample them with one_state");
    List<ComponentSampler> drawn = new ArrayList<>();
    double[] least = new double[weights];
    double[] most = new double[weights];
    int firstExtra = weights;
    for (Part part : parts) {
      int[] own = part.weights.toIntArray();
      ComponentSampler sampler = SamplerBuilder.part(part.distribution, null, own, firstExtra);
      firstExtra += sampler.extraDimensions();
      drawn.add(sampler);
      for (int weight : own) {
        least[weight] = sampler.low();
        most[weight] = sampler.high();
      }
    }
    var inner =
        new DrawnSampler(
            spec.unequal() ? NonConstantBernoulli.condition(drawn) : drawn,
            new LinearMap(),
            weights);
    var map = new LinearMap();
    double[] lows = new double[overrides.length];
    double[] highs = new double[overrides.length];
    for (int state = 0; state < lows.length; state++) {
      for (Block block : blocks) {
        block.addTerms(state, map);
        lows[state] += block.extreme(state, least, most, -1) / blocks.size();
        highs[state] += block.extreme(state, most, least, 1) / blocks.size();
      }
      map.endRow();
    }
    boolean same = means && map.isIdentity();
    return same ? inner : new FeatureSampler(inner, map, blocks.size(), means, lows, highs);
  }

  /** One term's columns of Φ. */
  private final class Block {
    private final Term term;
    private final @Nullable Matrix matrix;
    private final int firstWeight = weights;

    /** By state, the one weight that it takes; or -1 if it has a row of the matrix. */
    private final int[] copied = new int[overrides.length];

    /** The features of the state in hand. */
    private final double[] row;

    /** By override, with -1 for the spec's base. */
    private final Map<Integer, Part> own = new HashMap<>();

    Block(Term term) {
      this.term = term;
      matrix = term instanceof Features features ? features.read(model) : null;
      row = new double[matrix == null ? 0 : (int) matrix.width()];
      for (int column = 0; column < row.length; column++) {
        newWeight(-1);
      }
      int[] values = term instanceof Term.By by ? by.combinations(model) : null;
      var known = new Long2IntOpenHashMap();
      for (int state = 0; state < copied.length; state++) {
        int leader = leaders[state];
        int override = overrides[leader < 0 ? state : leader];
        if (values == null && override < 0) {
          BadInputException.require(
              leader < 0,
              "same() cannot join states whose rewards come from features(); give them equal rows");
          copied[state] = -1;
          continue;
        }
        long value = leader >= 0 ? -1 - leader : values == null ? state : values[state];
        long key = value << Integer.SIZE | (override + 1);
        if (!known.containsKey(key)) {
          known.put(key, newWeight(override));
        }
        copied[state] = known.get(key);
      }
    }

    private int newWeight(int override) {
      if (!own.containsKey(override)) {
        parts.add(new Part(spec.distribution(override), new IntArrayList()));
        own.put(override, parts.getLast());
      }
      Objects.requireNonNull(own.get(override)).weights.add(weights);
      return weights++;
    }

    void addTerms(int state, LinearMap map) {
      if (matrix == null || copied[state] >= 0) {
        map.term(copied[state], 1);
        return;
      }
      if (!Limits.fits((double) BYTES_PER_ENTRY * (map.sources.size() + row.length))) {
        throw new BadInputException(
            term + ": its non-zero entries do not fit the heap; give Java more, or fewer features");
      }
      matrix.rows().read(state, row);
      for (int column = 0; column < row.length; column++) {
        if (!(Math.abs(row[column]) <= Limits.MAX_REWARD)) {
          throw new BadInputException(
              "%s: feature %s of '%s' is %s; give a number from -1e100 to 1e100"
                  .formatted(term, column + 1, model.mdp().stateName(state), row[column]));
        }
        if (row[column] != 0) {
          map.term(firstWeight + column, row[column]);
        }
      }
    }

    /**
     * The state's least reward in this term, for a side of -1, or its greatest, after {@link
     * #addTerms}. Unless the sum is exact, it is moved outward by more than its rounding.
     *
     * @param near each weight's end on that side, and {@code far} its other end
     */
    double extreme(int state, double[] near, double[] far, int side) {
      if (copied[state] >= 0) {
        return near[copied[state]];
      }
      double[] products = new double[row.length];
      Arrays.setAll(products, i -> row[i] * (row[i] > 0 ? near : far)[firstWeight + i]);
      boolean exact = blocks.size() == 1;
      if (spec.base() instanceof Joint joint) {
        // The weights have a fixed sum, which the most extreme features take.
        Arrays.setAll(products, i -> -side * row[i]);
        Arrays.sort(products);
        products = Arrays.stream(products, 0, joint.total()).map(each -> -side * each).toArray();
        exact &= joint.family() != Family.DIRICHLET;
      }
      double sum = 0;
      double size = 0;
      for (double product : products) {
        sum += product;
        size += Math.abs(product);
        exact &= product == (int) product;
      }
      return exact ? sum : sum + side * size * FeatureSampler.rounding(row.length + blocks.size());
    }
  }
}
