package org.potentia.model;

import static org.potentia.model.BadInputException.require;

import it.unimi.dsi.fastutil.ints.IntList;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.model.ContentHash;
import org.potentia.internal.model.Messages;
import org.potentia.internal.model.Spelling;

/** What was read or built: an MDP, and whatever else its source says of it. Immutable. */
public final class Model implements Serializable {
  /** The label of the states where play starts, if they are not equally likely. */
  public static final String UNEVEN_START = "uneven_start";

  private final Mdp mdp;
  private final @Nullable Pomdp pomdp;
  private final @Nullable Grid grid;
  private final Map<String, List<Integer>> labels;

  /** Null where the variables follow from the grid or the names. */
  private final @Nullable List<Variable> given;

  private final List<String> notes;
  private final Map<String, Object> details;
  private transient volatile @Nullable String hash;
  private transient volatile @Nullable List<Variable> implied;

  private Model(
      Mdp mdp,
      @Nullable Pomdp pomdp,
      @Nullable Grid grid,
      Map<String, List<Integer>> labels,
      @Nullable List<Variable> given,
      List<String> notes,
      Map<String, Object> details) {
    this.mdp = mdp;
    this.pomdp = pomdp;
    this.grid = grid;
    this.labels = labels;
    this.given = given;
    this.notes = List.copyOf(notes);
    this.details = Collections.unmodifiableMap(details);
  }

  public static Model of(Mdp mdp) {
    return new Model(mdp, null, null, Map.of(), null, List.of(), Map.of());
  }

  public static Model of(Pomdp pomdp) {
    return of(pomdp.mdp()).withPomdp(pomdp);
  }

  /** The grid with the dynamics and observations that its options give. */
  public static Model of(Grid grid) {
    Mdp mdp = new GridDynamics(grid).build();
    Pomdp pomdp = grid.options().sight() == Sight.POSITION ? null : GridObservations.of(grid, mdp);
    return new Model(mdp, pomdp, grid, Map.of(), null, List.of(), Map.of());
  }

  public Mdp mdp() {
    return mdp;
  }

  /** The {@link #mdp} with its observations, if the agent does not see the state. */
  public @Nullable Pomdp pomdp() {
    return pomdp;
  }

  /** This model with the observations of a POMDP that was built on its {@link #mdp}. */
  public Model withPomdp(Pomdp observed) {
    if (!observed.mdp().equals(mdp)) {
      throw new IllegalArgumentException("the observations belong to another MDP");
    }
    return new Model(mdp, observed, grid, labels, given, notes, details);
  }

  /** Where the states lie, if the model is a grid. */
  public @Nullable Grid grid() {
    return grid;
  }

  /** The states that carry each label of a PRISM or Storm model, in ascending order. */
  public Map<String, List<Integer>> labels() {
    return labels;
  }

  /** This model with these labels, whose states may be listed in any order and repeat. */
  public Model withLabels(Map<String, ? extends List<Integer>> statesByLabel) {
    var sorted = new LinkedHashMap<String, List<Integer>>();
    statesByLabel.forEach((label, states) -> sorted.put(label, ascending(states)));
    return new Model(mdp, pomdp, grid, Collections.unmodifiableMap(sorted), given, notes, details);
  }

  private static List<Integer> ascending(List<Integer> states) {
    return IntList.of(states.stream().mapToInt(Integer::intValue).sorted().distinct().toArray());
  }

  /**
   * The variables that the source gave. Otherwise a grid, or a model whose states are named as a
   * grid's, has {@code agent}, and a model whose states are all named like {@code agent=(1,2)
   * key=held} has those.
   */
  public List<Variable> variables() {
    List<Variable> known = given == null ? implied : given;
    if (known == null) {
      known = grid == null ? NamedVariables.of(mdp.stateNames()) : List.of(grid.position());
      implied = known;
    }
    return known;
  }

  /** Whether the states' names alone would give the {@link #variables}. */
  public boolean namesGiveVariables() {
    return given == null
        || (mdp.stateNames() instanceof SpeltNames spelt && spelt.surelyGive(given))
        || given.equals(NamedVariables.of(mdp.stateNames()));
  }

  /**
   * This model with these variables.
   *
   * @throws BadInputException if two share a name, or one is for another number of states
   */
  public Model withVariables(List<Variable> variables) {
    var names = new HashSet<String>();
    for (Variable variable : variables) {
      require(names.add(variable.name()), "two variables are named '" + variable + "'; rename one");
      require(
          variable.stateCount() == mdp.stateCount(),
          "variable '%s' has %d values for %d states; give one for each"
              .formatted(variable, variable.stateCount(), mdp.stateCount()));
    }
    return new Model(mdp, pomdp, grid, labels, List.copyOf(variables), notes, details);
  }

  /**
   * The variable with this name.
   *
   * @throws BadInputException if there is none
   */
  public Variable variable(String name) {
    for (Variable variable : variables()) {
      if (variable.name().equals(name)) {
        return variable;
      }
    }
    List<String> names = variables().stream().map(Variable::name).toList();
    throw new BadInputException(
        "the model has no variable '%s'%s; %s"
            .formatted(
                name,
                Spelling.hint(name, names),
                names.isEmpty()
                    ? "for variables, name every state like 'agent=(1,2) key=held'"
                    : "it has " + String.join(", ", names)));
  }

  /**
   * The states that a condition picks, ascending; maybe none. A condition is a state's name, a
   * label, a drawn character, {@code key=held} or {@code key!=held}, or several joined by {@code &}
   * and {@code |}, of which the first binds tighter. An exact name wins.
   *
   * @throws BadInputException for a name or value that the model does not have
   */
  public int[] states(String condition) {
    return new Conditions(this).states(condition).stream().toArray();
  }

  /**
   * Where play starts, evenly: at the label {@code init}, a FrozenLake map's S, or the first state.
   *
   * @throws BadInputException if the model has the label {@link #UNEVEN_START}
   */
  public int[] start() {
    BadInputException.require(
        !labels.containsKey(UNEVEN_START),
        "this model starts more often in some states than in others, and play can only start evenly;"
            + " name the states with --start, or give --start "
            + UNEVEN_START
            + " for all of them",
        "start");
    List<Integer> initial = labels.getOrDefault("init", List.of());
    if (!initial.isEmpty()) {
      return initial.stream().mapToInt(Integer::intValue).toArray();
    }
    List<String> drawn =
        grid == null ? List.of() : grid.legend().stream().map(Grid.Symbol::character).toList();
    return drawn.stream()
        .filter(character -> character.equalsIgnoreCase("S") && Grid.isFrozenLake(drawn))
        .findFirst()
        .map(this::states)
        .orElse(new int[] {0});
  }

  /** What the user should be told about how the source was understood. */
  public List<String> notes() {
    return notes;
  }

  public Model withNote(String note) {
    var longer = new ArrayList<>(notes);
    longer.add(Messages.shortened(note));
    return new Model(mdp, pomdp, grid, labels, given, longer, details);
  }

  /** Facts particular to the source's format, in the order given, for people to inspect. */
  public Map<String, Object> details() {
    return details;
  }

  /**
   * Adds a detail.
   *
   * @param value a string, number or boolean, or a serializable list or map of those
   */
  public Model withDetail(String key, Object value) {
    var longer = new LinkedHashMap<>(details);
    longer.put(key, value);
    return new Model(mdp, pomdp, grid, labels, given, notes, longer);
  }

  /**
   * SHA-256 of the names, dynamics and observations, in hexadecimal, whatever file or format they
   * came from.
   */
  public String hash() {
    String known = hash;
    if (known == null) {
      var content = new ContentHash();
      mdp.addTo(content);
      if (pomdp != null) {
        pomdp.addTo(content);
      }
      known = content.hex();
      hash = known;
    }
    return known;
  }
}
