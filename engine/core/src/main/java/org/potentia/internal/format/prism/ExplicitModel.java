package org.potentia.internal.format.prism;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.potentia.internal.format.TextFiles;
import org.potentia.internal.format.Valuations;
import org.potentia.internal.model.Limits;
import org.potentia.model.BadInputException;
import org.potentia.model.Mdp;
import org.potentia.model.MdpBuilder;
import org.potentia.model.Model;
import org.potentia.model.Pomdp;
import org.potentia.model.PomdpBuilder;

/** What PRISM's and Storm's files both say of numbered states: choices, labels, observations. */
final class ExplicitModel {
  static final String INITIAL = "init";

  /** In place of a count that the header does not give. No index reaches it. */
  static final long UNDECLARED = Long.MAX_VALUE;

  private static final Comparator<String> NAMES_BEFORE_VALUES =
      Comparator.comparing((String label) -> label.contains("=")).thenComparing(label -> label);

  final MdpBuilder builder;
  final ExplicitChoices choices;
  final Valuations valuations = new Valuations();

  private final Path file;
  private final Map<String, IntList> labels = new HashMap<>();
  private final Int2IntOpenHashMap observations = new Int2IntOpenHashMap();

  ExplicitModel(Path file, ExplicitLines lines) {
    this.file = file;
    builder =
        Mdp.builder()
            .source(file.toString())
            .shareRead(() -> TextFiles.shareRead(file, lines.line()));
    choices = new ExplicitChoices(builder);
    observations.defaultReturnValue(-1);
  }

  /** Takes the sizes that a header declares, unless they are past the limits. */
  void reserve(ExplicitKind kind, long states, long choiceCount, long transitions) {
    // The builder's own check does not know of the choices' names or the observations.
    double rows = (double) Math.max(states, choiceCount);
    double entries = Math.max(rows, (double) transitions);
    double bytesPerState = kind == ExplicitKind.POMDP ? 100 : 9;
    try {
      Limits.check(
          (double) states, entries, bytesPerState * (double) states + 56 * rows + 28 * entries);
    } catch (BadInputException e) {
      throw e.at(file.toString());
    }
    builder.reserve(states, choiceCount, transitions).numberedStates(states);
  }

  /** A file that was cut short would otherwise read as one with more absorbing states. */
  void checkCount(String what, long declared, long found) {
    if (declared != UNDECLARED && declared != found) {
      throw new BadInputException(
          "%s: the header declares %s %s but there are %s; correct it, or export the file again"
              .formatted(file, declared, what, found));
    }
  }

  void label(int state, String label) {
    labels.computeIfAbsent(label, _ -> new IntArrayList(1)).add(state);
  }

  /** Sets the state's observation, and returns the one that it had, or -1. */
  int observe(int state, int observation) {
    return observations.put(state, observation);
  }

  /** The state's observation, or -1. */
  int observation(int state) {
    return observations.get(state);
  }

  Mdp mdp() {
    choices.settleNames(observations);
    return builder.build();
  }

  /** The model with the labels, variables and observations given so far. */
  Model model(Mdp mdp, ExplicitKind kind) {
    var sorted = new TreeMap<String, IntList>(NAMES_BEFORE_VALUES);
    sorted.putAll(labels);
    Model model =
        valuations
            .addTo(Model.of(mdp), state -> state)
            .withLabels(sorted)
            .withDetail("type", kind.name());
    if (kind != ExplicitKind.POMDP) {
      return model;
    }
    PomdpBuilder pomdp = observed(mdp);
    List<Integer> initial = model.labels().getOrDefault(INITIAL, List.of());
    // The agent sees the first state's observation, so only look-alikes make one belief.
    if (initial.stream().mapToInt(this::observation).distinct().count() > 1) {
      model = model.withNote("the initial states look different, so there is no one start belief");
    } else if (!initial.isEmpty()) {
      double[] start = new double[mdp.stateCount()];
      initial.forEach(state -> start[state] = 1.0 / initial.size());
      pomdp.start(start);
    }
    return model.withPomdp(pomdp.build());
  }

  private PomdpBuilder observed(Mdp mdp) {
    PomdpBuilder pomdp = Pomdp.builder(mdp).source(file.toString()).reserve(observations.size());
    int[] used = observations.values().toIntArray();
    Arrays.sort(used);
    for (int observation : used) {
      pomdp.observation(Integer.toString(observation));
    }
    for (int state = 0; state < mdp.stateCount(); state++) {
      if (observation(state) >= 0) {
        pomdp.addForAnyAction(state, pomdp.observation(Integer.toString(observation(state))), 1);
      }
    }
    return pomdp;
  }
}
