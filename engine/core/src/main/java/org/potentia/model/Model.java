package org.potentia.model;

import it.unimi.dsi.fastutil.ints.IntList;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.model.ContentHash;

/** What was read or built: an MDP, and whatever else its source says of it. Immutable. */
public final class Model implements Serializable {
  private final Mdp mdp;
  private final @Nullable Pomdp pomdp;
  private final @Nullable Grid grid;
  private final Map<String, List<Integer>> labels;
  private final List<String> notes;
  private final Map<String, Object> details;
  private transient volatile @Nullable String hash;

  private Model(
      Mdp mdp,
      @Nullable Pomdp pomdp,
      @Nullable Grid grid,
      Map<String, List<Integer>> labels,
      List<String> notes,
      Map<String, Object> details) {
    this.mdp = mdp;
    this.pomdp = pomdp;
    this.grid = grid;
    this.labels = labels;
    this.notes = List.copyOf(notes);
    this.details = Collections.unmodifiableMap(details);
  }

  public static Model of(Mdp mdp) {
    return new Model(mdp, null, null, Map.of(), List.of(), Map.of());
  }

  public static Model of(Pomdp pomdp) {
    return of(pomdp.mdp()).withPomdp(pomdp);
  }

  /** The grid with the dynamics and observations that its options give. */
  public static Model of(Grid grid) {
    Mdp mdp = new GridDynamics(grid).build();
    Pomdp pomdp = grid.options().sight() == Sight.POSITION ? null : GridObservations.of(grid, mdp);
    return new Model(mdp, pomdp, grid, Map.of(), List.of(), Map.of());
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
    return new Model(mdp, observed, grid, labels, notes, details);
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
    return new Model(mdp, pomdp, grid, Collections.unmodifiableMap(sorted), notes, details);
  }

  private static List<Integer> ascending(List<Integer> states) {
    return IntList.of(states.stream().mapToInt(Integer::intValue).sorted().distinct().toArray());
  }

  /** What the user should be told about how the source was understood. */
  public List<String> notes() {
    return notes;
  }

  public Model withNote(String note) {
    var longer = new ArrayList<>(notes);
    longer.add(note);
    return new Model(mdp, pomdp, grid, labels, longer, details);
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
    return new Model(mdp, pomdp, grid, labels, notes, longer);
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
