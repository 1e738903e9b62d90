package org.potentia.belief;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.potentia.estimate.Recipe;
import org.potentia.estimate.Settings;
import org.potentia.internal.belief.job.BeliefRecipe;
import org.potentia.model.BadInputException;
import org.potentia.model.Model;
import org.potentia.model.Pomdp;

/**
 * How to treat a model's observations. Start from {@link #DEFAULT}.
 *
 * @param belief a further row, as {@link Belief#parse} reads it
 * @param only the one row to keep
 * @param budget the most beliefs to keep, beside those of the rows
 * @param valueOfSeeing whether to add POWER fully observed, and the difference
 * @param fullyObserved whether to ignore the observations, and solve the underlying MDP
 */
public record BeliefSettings(
    @Nullable String belief,
    @Nullable Only only,
    @Nullable Integer budget,
    boolean valueOfSeeing,
    boolean fullyObserved)
    implements Serializable {
  /** A row for each hidden state and for the start belief, within the default budget. */
  public static final BeliefSettings DEFAULT = new BeliefSettings(null, null, null, false, false);

  /** The largest budget. */
  public static final int MAX_BELIEFS = 100_000;

  private static final int DEFAULT_BUDGET = 2000;

  /** A row that can be asked for alone. */
  public enum Only {
    START,
    BELIEF
  }

  public BeliefSettings {
    if (budget != null && (budget < 0 || budget > MAX_BELIEFS)) {
      throw new BadInputException("--max-beliefs " + budget + ": give from 0 to " + MAX_BELIEFS);
    }
    if (only == Only.BELIEF && belief == null) {
      throw new BadInputException("--only belief needs a belief; give one with --belief");
    }
  }

  public BeliefSettings withBelief(String text) {
    return new BeliefSettings(text, only, budget, valueOfSeeing, fullyObserved);
  }

  public BeliefSettings withOnly(Only row) {
    return new BeliefSettings(belief, row, budget, valueOfSeeing, fullyObserved);
  }

  public BeliefSettings withBudget(int beliefs) {
    return new BeliefSettings(belief, only, beliefs, valueOfSeeing, fullyObserved);
  }

  public BeliefSettings withValueOfSeeing() {
    return new BeliefSettings(belief, only, budget, true, fullyObserved);
  }

  public BeliefSettings withFullyObserved(boolean ignoring) {
    return new BeliefSettings(belief, only, budget, valueOfSeeing, ignoring);
  }

  /**
   * The POMDP to solve; empty where the model is to be solved as an MDP.
   *
   * @throws BadInputException if it is, and a setting here needs beliefs
   */
  public Optional<Pomdp> pomdp(Model model) {
    Optional<Pomdp> pomdp = Optional.ofNullable(fullyObserved ? null : model.pomdp());
    Optional<String> option = needingBeliefs();
    if (pomdp.isEmpty() && option.isPresent()) {
      throw new BadInputException(
              fullyObserved
                  ? "--" + option.get() + " does not apply with --fully-observed; drop one of them"
                  : "--"
                      + option.get()
                      + " needs a model with observations; add --observations FILE or, on a grid, --sees")
          .about(option.get());
    }
    return pomdp;
  }

  /** The estimate that these settings ask for: of beliefs, or else of the MDP's states. */
  public Recipe recipe(Model model, Settings settings) {
    Optional<Pomdp> pomdp = pomdp(model);
    pomdp.ifPresent(_ -> rows(model));
    if (valueOfSeeing && settings.table() != Settings.Rows.STATES) {
      throw new BadInputException("--value-of-seeing compares POWER by state; drop --table")
          .about("value-of-seeing");
    }
    return pomdp.isEmpty() ? Recipe.of(settings) : new BeliefRecipe(settings, this);
  }

  /** The beliefs that get a row: each hidden state, the start and the given one, or only one. */
  public List<Belief> rows(Model model) {
    Pomdp pomdp = Objects.requireNonNull(model.pomdp());
    var rows = new ArrayList<Belief>();
    for (int state = 0; only == null && state < pomdp.mdp().stateCount(); state++) {
      rows.add(Belief.certain(pomdp, state));
    }
    if (only != Only.BELIEF) {
      Belief.start(pomdp).ifPresent(rows::add);
    }
    if (belief != null && only == Only.START) {
      throw new BadInputException("--only start leaves out the row of --belief; drop one of them")
          .about("only");
    }
    if (belief != null) {
      rows.add(Belief.parse(model, belief));
    }
    if (rows.isEmpty()) {
      throw new BadInputException(
              "--only start needs a start belief, and the model has none; use --belief with --only belief")
          .about("only");
    }
    return rows;
  }

  /** The exact belief MDP from some roots, as far as the budget goes. */
  public BeliefMdp explore(Pomdp pomdp, List<Belief> roots) {
    return BeliefMdp.explore(pomdp, roots, exactBudget());
  }

  /** The most beliefs to explore in search of a closed belief MDP. */
  public int exactBudget() {
    return budget == null ? DEFAULT_BUDGET : budget;
  }

  /** The key of the first option given that needs beliefs. */
  private Optional<String> needingBeliefs() {
    if (belief != null || only != null) {
      return Optional.of(belief != null ? "belief" : "only");
    }
    return Optional.ofNullable(
        budget != null ? "max-beliefs" : valueOfSeeing ? "value-of-seeing" : null);
  }
}
