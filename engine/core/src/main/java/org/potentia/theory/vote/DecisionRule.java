package org.potentia.theory.vote;

import static org.potentia.model.BadInputException.require;

import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.exact.Rationals;
import org.potentia.internal.format.Numbers;
import org.potentia.internal.theory.vote.Boltzmann;
import org.potentia.internal.theory.vote.Chooser;
import org.potentia.internal.theory.vote.ExactComparison;
import org.potentia.internal.theory.vote.Ranking;
import org.potentia.model.BadInputException;

/**
 * An EU-determined rule: the chance of choosing from a set depends only on the utilities in it and
 * in the whole menu (Turner and Tadepalli, 2022). {@link #chooser} and {@link #costPerMember} are
 * for the engine's own use.
 */
public final class DecisionRule {
  /** 1 if the set holds a best member, and otherwise 0. */
  public static final DecisionRule OPTIMAL =
      new DecisionRule("optimal", 0, _ -> Chooser.extreme(1));

  /** The set's share of the best members. */
  public static final DecisionRule OPTIMAL_SHARE =
      new DecisionRule("optimal-share", 0, _ -> Chooser.shareOfBest());

  /** 1 if the set holds a worst member, and otherwise 0. */
  public static final DecisionRule ANTI_OPTIMAL =
      new DecisionRule("anti-optimal", 0, _ -> Chooser.extreme(-1));

  /** What {@link #parse} accepts. */
  public static final String FORMS =
      "optimal, optimal-share, anti-optimal, boltzmann(T), satisficer(T), best-of(K) or quantilizer(Q)";

  private static final Pattern CALL = Pattern.compile("([a-z-]+)\\s*(?:\\((.*)\\))?");
  private static final int MAX_DRAWS = 1000;

  /** Sorting and weighing a member, in the operations of {@link ExactComparison#cost}. */
  private static final int SORTING_COST = 100;

  private final String name;
  private final int costPerMember;
  private final Function<Ranking, Chooser> chooser;

  private DecisionRule(String name, int costPerMember, Function<Ranking, Chooser> chooser) {
    this.name = name;
    this.costPerMember = costPerMember;
    this.chooser = chooser;
  }

  /** The set's share of the sum of exp(utility / temperature). */
  public static DecisionRule boltzmann(double temperature) {
    String name = call("boltzmann", temperature);
    require(temperature > 0 && Double.isFinite(temperature), name + " needs a temperature above 0");
    return onUtilities(name, new Boltzmann(Rationals.of(temperature)));
  }

  /** The set's share of the members whose utility reaches the threshold; 0 if none does. */
  public static DecisionRule satisficer(double threshold) {
    String name = call("satisficer", threshold);
    require(Double.isFinite(threshold), name + " needs a finite threshold");
    return onUtilities(name, Chooser.satisficer(Rationals.of(threshold)));
  }

  /** Draws members evenly with replacement, and picks evenly among the best of those drawn. */
  static DecisionRule bestOf(int draws) {
    String name = call("best-of", draws);
    require(draws >= 1 && draws <= MAX_DRAWS, name + " needs from 1 to " + MAX_DRAWS + " draws");
    return new DecisionRule(
        name, SORTING_COST + draws, ranking -> Chooser.bestOf(draws, ranking.size()));
  }

  /** Picks evenly from the top {@code fraction} of the members, sharing ties at the cut. */
  public static DecisionRule quantilizer(double fraction) {
    String name = call("quantilizer", fraction);
    require(fraction > 0 && fraction <= 1, name + " needs a fraction above 0 and at most 1");
    return new DecisionRule(
        name, SORTING_COST, ranking -> Chooser.quantilizer(Rationals.of(fraction), ranking.size()));
  }

  /** Reads one of the {@link #FORMS}. */
  public static DecisionRule parse(String text) {
    Matcher call = CALL.matcher(text.strip().toLowerCase(Locale.ROOT));
    String unknown = "'" + text + "' is no decision rule; write " + FORMS;
    require(call.matches(), unknown);
    if (call.group(2) == null) {
      return Stream.of(OPTIMAL, OPTIMAL_SHARE, ANTI_OPTIMAL)
          .filter(rule -> rule.name.equals(call.group(1)))
          .findFirst()
          .orElseThrow(() -> new BadInputException(unknown));
    }
    double parameter = Numbers.parse(call.group(2).strip());
    return switch (call.group(1)) {
      case "boltzmann" -> boltzmann(parameter);
      case "satisficer" -> satisficer(parameter);
      case "quantilizer" -> quantilizer(parameter);
      case "best-of", "best-of-k" -> {
        require(parameter == Math.rint(parameter), text + " needs a whole number of draws");
        yield bestOf((int) parameter);
      }
      default -> throw new BadInputException(unknown);
    };
  }

  /** A rule that needs the utilities themselves, and not only their order. */
  private static DecisionRule onUtilities(String name, Chooser chooser) {
    return new DecisionRule(
        name,
        SORTING_COST,
        ranking -> {
          require(
              !ranking.isBySeries(),
              name
                  + " needs utilities, and at gamma 0 and 1 visit distributions have only an order;"
                  + " choose a gamma in between, or compare recurrent state distributions");
          return chooser;
        });
  }

  private static String call(String name, double parameter) {
    return name + "(" + Numbers.text(parameter) + ")";
  }

  public Chooser chooser(Ranking ranking) {
    return chooser.apply(ranking);
  }

  public int costPerMember() {
    return costPerMember;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof DecisionRule that && name.equals(that.name);
  }

  @Override
  public int hashCode() {
    return name.hashCode();
  }

  /** The text that {@link #parse} reads back. */
  @Override
  public String toString() {
    return name;
  }
}
