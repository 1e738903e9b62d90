package org.potentia.internal.theory;

import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.potentia.internal.model.Picks;
import org.potentia.model.BadInputException;
import org.potentia.model.Mdp;
import org.potentia.model.Model;
import org.potentia.theory.option.Menu;
import org.potentia.theory.option.Options;
import org.potentia.theory.option.Outcome;

/**
 * Reads a part of F(s) or RSD(s) as the union of some terms:
 *
 * <ul>
 *   <li>labels, such as {@code f1,f3} or {@code d2};
 *   <li>{@code action:A}: what policies that begin with A give;
 *   <li>{@code from:S}: the RSDs of another state;
 *   <li>{@code at:S}: the RSD that stays at one state for ever; for a condition, all that stay
 *       among its states.
 * </ul>
 */
public final class Selection {
  public static final String FORMS = "labels (f1,f3 or d2), action:A, from:STATE or at:STATE";

  private Selection() {}

  /** Whether any of the terms can only mean recurrent state distributions. */
  public static boolean needsRecurrent(List<String> terms) {
    return terms.stream().anyMatch(term -> term.strip().matches("(?is)from:.*|at:.*|d\\d.*"));
  }

  /**
   * The members that the terms name. A condition on the model's states may stand for a state.
   *
   * @throws BadInputException if a term names none
   */
  public static Menu of(Model model, Options at, boolean recurrent, List<String> terms) {
    Menu all = at.menu(recurrent);
    Set<Outcome> chosen = new HashSet<>();
    terms.forEach(term -> chosen.addAll(read(at, all, term.strip(), model).members()));
    return all.where(chosen::contains);
  }

  /** The members of a menu that give weight to some state that a member of another does. */
  public static Menu overlapping(Menu menu, Menu other) {
    Set<Integer> states = new HashSet<>();
    other.members().forEach(outcome -> states.addAll(outcome.entries().keySet()));
    return menu.where(outcome -> !Collections.disjoint(outcome.entries().keySet(), states));
  }

  private static Menu read(Options at, Menu all, String term, Model model) {
    int colon = term.indexOf(':');
    String name = term.substring(colon + 1).strip();
    return switch (term.substring(0, colon + 1).toLowerCase(Locale.ROOT)) {
      case "" -> labelled(at, all, name);
      case "action:" -> at.after(name).menu(all.recurrent());
      case "from:" -> shared(at, all, name, model);
      case "at:" -> within(at, all, name, Picks.some(model, name));
      default -> throw new BadInputException("'" + term + "' names no set; write " + FORMS);
    };
  }

  private static Menu labelled(Options at, Menu all, String text) {
    List<String> labels = List.of(text.toLowerCase(Locale.ROOT).split("\\s*,\\s*", -1));
    List<String> known = all.labels();
    for (String label : labels) {
      if (!known.contains(label)) {
        throw new BadInputException(
            "'%s' is none of the labels %s to %s at '%s'; write %s"
                .formatted(label, known.getFirst(), known.getLast(), at.name(), FORMS));
      }
    }
    return all.where(outcome -> labels.contains(outcome.label()));
  }

  private static Menu shared(Options at, Menu all, String node, Model model) {
    Mdp graph = at.process().graph();
    // A belief has a name of its own, and one that is sure of a state has that state's.
    IntStream nodes =
        graph.findState(node) >= 0
            ? IntStream.of(graph.state(node))
            : Arrays.stream(Picks.some(model, node))
                .mapToObj(at.process().stateNames()::get)
                .mapToInt(graph::state);
    Set<Map<?, ?>> theirs =
        nodes
            .mapToObj(each -> Options.at(at.process(), each).recurrent().members())
            .flatMap(List::stream)
            .map(Outcome::entries)
            .collect(Collectors.toSet());
    Menu shared = all.where(outcome -> theirs.contains(outcome.entries()));
    if (shared.size() < theirs.size()) {
      throw new BadInputException(
          "not every RSD of '%s' is one of '%s'; choose a state that can surely be reached, or list labels"
              .formatted(node, at.name()));
    }
    return shared;
  }

  private static Menu within(Options at, Menu all, String name, int[] states) {
    Set<Integer> allowed = Arrays.stream(states).boxed().collect(Collectors.toSet());
    Menu within = all.where(outcome -> allowed.containsAll(outcome.entries().keySet()));
    if (within.size() == 0) {
      throw new BadInputException(
          "no policy from '%s' surely ends by staying at '%s'; 'options' lists where they can end"
              .formatted(at.name(), name));
    }
    return within;
  }
}
