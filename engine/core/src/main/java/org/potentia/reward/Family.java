package org.potentia.reward;

import java.util.Locale;
import java.util.StringJoiner;
import org.potentia.internal.format.Numbers;
import org.potentia.internal.model.Limits;
import org.potentia.model.BadInputException;

/** The names of distributions in a spec, and the parameters that each allows. */
enum Family {
  UNIFORM("low,high", 0, 1),
  BERNOULLI("p", 0.5),
  BETA("a,b"),
  CONSTANT("c"),
  TRIANGULAR("low,mode,high", 0, 0.5, 1),
  TRUNCATED_NORMAL("mean,sd,low,high", 0, 1),
  NORMAL("mean,sd", 0, 1),
  PARETO("scale,alpha"),
  JAYNES_PRIOR(""),
  UNIFORM_0_1_MANUAL(""),
  DIRICHLET("alpha", 1),
  ONE_STATE(""),
  EACH_STATE(""),
  K_STATES("k"),
  SMOOTH("length");

  private final String parameterNames;
  private final int arity;

  /** The last parameters' values, which a spec may leave out all together. */
  @SuppressWarnings("ImmutableEnumChecker") // Never written, and never handed out.
  private final double[] defaults;

  Family(String parameterNames, double... defaults) {
    this.parameterNames = parameterNames;
    this.arity = parameterNames.isEmpty() ? 0 : parameterNames.split(",", -1).length;
    this.defaults = defaults;
  }

  String word() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Such as {@code beta(a,b)}. */
  String usage() {
    return arity == 0 ? word() : word() + "(" + parameterNames + ")";
  }

  /** The distribution that a spec means by this name and these numbers. */
  Rewards of(double[] given) {
    if (given.length != arity && given.length != arity - defaults.length) {
      throw new BadInputException(
          format(given) + " has the wrong number of parameters; write " + usage());
    }
    double[] all = new double[arity];
    System.arraycopy(defaults, 0, all, arity - defaults.length, defaults.length);
    System.arraycopy(given, 0, all, 0, given.length);
    return switch (this) {
      case UNIFORM_0_1_MANUAL -> Rewards.uniform(0, 1);
      case ONE_STATE -> Rewards.oneState();
      case EACH_STATE -> Rewards.eachState();
      case DIRICHLET, K_STATES, SMOOTH -> new Joint(this, all[0]);
      default -> new Marginal(this, all);
    };
  }

  /** Refuses parameters that give no distribution, or one that cannot be drawn accurately. */
  void check(double... p) {
    for (double value : p) {
      require(Math.abs(value) <= Limits.MAX_REWARD, "parameters from -1e100 to 1e100", p);
    }
    switch (this) {
      case UNIFORM -> require(p[0] <= p[1], "low to be at most high", p);
      case BERNOULLI -> require(p[0] >= 0 && p[0] <= 1, "p from 0 to 1", p);
      case BETA -> require(isShape(p[0]) && isShape(p[1]), "a and b from 0.001 to 1e6", p);
      case TRIANGULAR ->
          require(
              p[0] <= p[1] && p[1] <= p[2] && p[0] < p[2], "low <= mode <= high, low < high", p);
      case TRUNCATED_NORMAL -> {
        require(p[2] < p[3], "low below high", p);
        double share = p[1] / (p[3] - p[2]);
        require(share >= 1e-9 && share <= 1e4, "sd from 1e-9 to 1e4 times high - low", p);
        double gap = Math.max(p[2] - p[0], p[0] - p[3]);
        require(gap <= 30 * p[1], "the mean within 30 sd of the interval", p);
      }
      case NORMAL -> require(p[1] > 0, "sd above 0", p);
      case PARETO -> {
        require(p[0] > 0, "scale above 0", p);
        require(p[1] > 2, "alpha above 2, or it has no variance and no standard error", p);
        require(p[1] <= 1e6, "alpha at most 1e6", p);
      }
      case DIRICHLET -> require(isShape(p[0]), "alpha from 0.001 to 1e6", p);
      case K_STATES -> require(p[0] >= 1 && p[0] == (int) p[0], "a whole k from 1 up", p);
      case SMOOTH -> require(p[0] >= 0.5, "a length of at least 0.5 cells", p);
      default -> {}
    }
  }

  /** The canonical spec. */
  String format(double... parameters) {
    var text = new StringJoiner(",", word().concat("("), ")").setEmptyValue(word());
    for (double value : parameters) {
      text.add(Numbers.text(value));
    }
    return text.toString();
  }

  private static boolean isShape(double value) {
    return value >= 1e-3 && value <= 1e6;
  }

  private void require(boolean condition, String need, double[] parameters) {
    if (!condition) {
      throw new BadInputException(format(parameters) + ": " + usage() + " needs " + need);
    }
  }
}
