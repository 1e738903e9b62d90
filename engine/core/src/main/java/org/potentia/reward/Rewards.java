package org.potentia.reward;

import java.io.Serializable;
import java.nio.DoubleBuffer;
import java.nio.file.Path;
import java.util.List;
import org.potentia.internal.reward.input.InputFile;
import org.potentia.internal.reward.input.NumberRows;
import org.potentia.model.BadInputException;
import org.potentia.model.Model;

/**
 * A distribution of reward functions, apart from any model. Immutable. Its string form is a
 * canonical spec, which {@link #parse} reads back as an equal value.
 *
 * {@snippet :
 * Rewards rewards = Rewards.beta(2, 5).with("pit", Rewards.uniform(-1, 0));
 * }
 *
 * <p>Every method throws {@link BadInputException} for a value that it cannot use.
 */
public interface Rewards extends Serializable {
  /** Reads a spec such as {@code beta(2,5);pit=uniform(-1,0)}, a file's path, or {@code @FILE}. */
  static Rewards parse(String spec) {
    return parse(spec, Path.of(""));
  }

  /** Reads a spec in which a file's path is relative to a folder. */
  static Rewards parse(String spec, Path folder) {
    return Specs.parse(spec, folder);
  }

  static Marginal uniform(double low, double high) {
    return new Marginal(Family.UNIFORM, low, high);
  }

  /** 1 with probability p, and otherwise 0. */
  static Marginal bernoulli(double p) {
    return new Marginal(Family.BERNOULLI, p);
  }

  static Marginal beta(double a, double b) {
    return new Marginal(Family.BETA, a, b);
  }

  static Marginal constant(double value) {
    return new Marginal(Family.CONSTANT, value);
  }

  static Marginal triangular(double low, double mode, double high) {
    return new Marginal(Family.TRIANGULAR, low, mode, high);
  }

  /** The normal distribution of this mean and deviation, given that it lies from low to high. */
  static Marginal truncatedNormal(double mean, double deviation, double low, double high) {
    return new Marginal(Family.TRUNCATED_NORMAL, mean, deviation, low, high);
  }

  static Marginal normal(double mean, double deviation) {
    return new Marginal(Family.NORMAL, mean, deviation);
  }

  /** P(reward &gt; x) = (scale / x)^alpha, where alpha is above 2. */
  static Marginal pareto(double scale, double alpha) {
    return new Marginal(Family.PARETO, scale, alpha);
  }

  /** One of 99 equal bins of [0, 1], weighted 1/(m(1-m)) by its midpoint m; uniform within it. */
  static Marginal jaynesPrior() {
    return new Marginal(Family.JAYNES_PRIOR);
  }

  /** Rewards that sum to 1. At a concentration of 1, all such vectors are equally likely. */
  static Rewards dirichlet(double concentration) {
    return new Joint(Family.DIRICHLET, concentration);
  }

  /** 1 at one state, chosen evenly, and 0 elsewhere. */
  static Rewards oneState() {
    return kStates(1);
  }

  /** Each reward function of {@link #oneState} exactly once, so there is no sampling error. */
  static Rewards eachState() {
    return new Joint(Family.EACH_STATE, 1);
  }

  /** 1 at k different states, chosen evenly, and 0 elsewhere. */
  static Rewards kStates(int k) {
    return new Joint(Family.K_STATES, k);
  }

  /** On a grid: uniform on [0, 1] in each cell, and alike in cells within about this distance. */
  static Rewards smooth(double length) {
    return new Joint(Family.SMOOTH, length);
  }

  /**
   * The rows of a {@code .npy}, {@code .csv} or {@code .tsv} file, each used once. Serializing the
   * result includes the file's content.
   */
  static Rewards file(Path file) {
    return new RewardFile(file);
  }

  /**
   * The rows of a samples × states array, each used once. It is copied from the buffer's position
   * to its limit, so later changes do not reach it. Its string form is no spec.
   */
  static Rewards array(DoubleBuffer rows, int states) {
    return new RewardArray(new NumberRows(rows, states, "rewards", "samples x states"));
  }

  /**
   * These rewards, with another distribution for some states. A later override beats an earlier.
   *
   * @param name a state; or else a label of the model, or a character of a drawn grid
   */
  default Rewards with(String name, Marginal marginal) {
    return Composite.of(this).with(name, marginal);
  }

  /**
   * These rewards, with one draw for each combination of the variables' values. This adds a term,
   * as {@link #features} does; the reward is the mean of all terms, drawn independently.
   */
  default Rewards by(String... variables) {
    return Composite.of(this).withTerm(new Term.By(List.of(variables)));
  }

  /**
   * The rewards Φw, for k weights w from this distribution, and a states × k array or table Φ in a
   * {@code .npy}, {@code .csv} or {@code .tsv} file. Serializing the result includes the file's
   * content.
   */
  default Rewards features(Path file) {
    return Composite.of(this).withTerm(new Features.InFile(new InputFile(file)));
  }

  /** The same, for a Φ that is copied from the buffer as in {@link #array}. */
  default Rewards features(DoubleBuffer rows, int k) {
    var array = new NumberRows(rows, k, Specs.FEATURES, "states x features");
    return Composite.of(this).withTerm(new Features.InMemory(array));
  }

  /** These rewards, with one draw shared by all the states that the names stand for. */
  default Rewards sharing(List<String> names) {
    return Composite.of(this).sharing(names);
  }

  /** These rewards, given that they are not the same in every state. */
  default Rewards notAllEqual() {
    return Composite.of(this).notAllEqual();
  }

  /**
   * Text that differs if the rewards do: the spec, with the SHA-256 of any file or array in place
   * of its name.
   */
  default String fingerprint() {
    return toString();
  }

  /** The files that these rewards are read from, which no run may replace. */
  default List<Path> files() {
    return List.of();
  }

  /** Applies the distribution to a model's states. */
  RewardSampler on(Model model);
}
