package org.potentia.model;

import java.io.Serializable;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.model.Graphemes;
import org.potentia.internal.model.Probabilities;

/**
 * How a drawing becomes a grid, and how an agent moves on it.
 *
 * @param walls the characters that are walls; null for the format's own
 * @param terminal the characters of absorbing cells; null for the format's own
 * @param stay whether a cell with another action also has {@code stay}
 * @param wrap whether opposite edges are joined
 * @param diagonal whether there are four diagonal moves, which never cut a wall's corner
 * @param slip the probability that the action is replaced by a random one of the cell's
 * @param sideways whether every cell offers all four moves, a blocked one stays put, and half of
 *     {@code slip} goes to each side of the chosen move
 * @param bias fixed parts of {@code slip} for some moves; the cell's other actions share the rest
 * @param sight what the agent observes
 */
public record GridOptions(
    @Nullable String walls,
    @Nullable String terminal,
    boolean stay,
    boolean wrap,
    boolean diagonal,
    double slip,
    boolean sideways,
    Map<Move, Double> bias,
    Sight sight)
    implements Serializable {
  public static final GridOptions DEFAULT =
      new GridOptions(null, null, true, false, false, 0, false, Map.of(), Sight.POSITION);

  public GridOptions {
    if (!(slip >= 0 && slip <= 1)) {
      throw new BadInputException("slip is " + slip + "; give a probability from 0 to 1");
    }
    if (walls != null
        && terminal != null
        && !Collections.disjoint(Graphemes.of(walls), Graphemes.of(terminal))) {
      throw new BadInputException(
              "walls '"
                  + walls
                  + "' and terminal '"
                  + terminal
                  + "' share a character; give it to one")
          .about("walls");
    }
    bias = Collections.unmodifiableMap(new TreeMap<>(bias));
    for (double part : bias.values()) {
      if (!Probabilities.isValid(part)) {
        throw Probabilities.invalid(part).at("bias");
      }
    }
  }

  public GridOptions withWalls(@Nullable String characters) {
    return new GridOptions(characters, terminal, stay, wrap, diagonal, slip, sideways, bias, sight);
  }

  public GridOptions withTerminal(@Nullable String characters) {
    return new GridOptions(walls, characters, stay, wrap, diagonal, slip, sideways, bias, sight);
  }

  public GridOptions withStay(boolean allowed) {
    return new GridOptions(walls, terminal, allowed, wrap, diagonal, slip, sideways, bias, sight);
  }

  public GridOptions withWrap(boolean joined) {
    return new GridOptions(walls, terminal, stay, joined, diagonal, slip, sideways, bias, sight);
  }

  public GridOptions withDiagonal(boolean allowed) {
    return new GridOptions(walls, terminal, stay, wrap, allowed, slip, sideways, bias, sight);
  }

  public GridOptions withSlip(double probability) {
    return new GridOptions(
        walls, terminal, stay, wrap, diagonal, probability, sideways, bias, sight);
  }

  public GridOptions withSideways(boolean on) {
    return new GridOptions(walls, terminal, stay, wrap, diagonal, slip, on, bias, sight);
  }

  public GridOptions withBias(Map<Move, Double> parts) {
    return new GridOptions(walls, terminal, stay, wrap, diagonal, slip, sideways, parts, sight);
  }

  public GridOptions withSight(Sight observed) {
    return new GridOptions(walls, terminal, stay, wrap, diagonal, slip, sideways, bias, observed);
  }

  /** The characters given as walls or as terminal. */
  public List<String> namedCharacters() {
    return Stream.of(walls, terminal)
        .filter(Objects::nonNull)
        .flatMap(text -> Graphemes.of(text).stream())
        .toList();
  }

  /**
   * With {@link #sideways}: the chance that one of the four moves, or stay, is played as another.
   */
  public double sidewaysChance(Move chosen, Move played) {
    if (chosen == Move.STAY || played == Move.STAY) {
      return chosen == played ? 1 : 0;
    }
    boolean aside = (chosen.rowStep == 0) != (played.rowStep == 0);
    return chosen == played ? 1 - slip : aside ? slip / 2 : 0;
  }

  /** The part of slip that no bias takes. Checked here, so that withers may come in any order. */
  double unbiasedSlip() {
    double rest = slip;
    for (Map.Entry<Move, Double> part : bias.entrySet()) {
      if (part.getKey().isDiagonal() && !diagonal) {
        throw new BadInputException(
                "the bias towards " + part.getKey().actionName() + " needs --diagonal")
            .about("diagonal", "bias");
      }
      rest -= part.getValue();
    }
    // Parts that add up to slip on paper may miss it by a rounding error, on either side.
    double rounding = bias.size() * Math.ulp(slip);
    if (rest < -rounding) {
      throw new BadInputException(
              "the biases are parts of slip, but add up to more than its "
                  + slip
                  + "; raise --slip or lower --bias")
          .about("slip", "bias");
    }
    return rest <= rounding ? 0 : rest;
  }
}
