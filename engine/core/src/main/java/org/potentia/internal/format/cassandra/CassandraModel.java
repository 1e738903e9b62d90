package org.potentia.internal.format.cassandra;

import java.nio.file.Path;
import java.util.stream.IntStream;
import org.potentia.internal.model.Limits;
import org.potentia.model.Mdp;
import org.potentia.model.MdpBuilder;
import org.potentia.model.Model;
import org.potentia.model.Pomdp;
import org.potentia.model.PomdpBuilder;

/** The tables of a Cassandra file whose sizes are declared, and the model that they resolve to. */
final class CassandraModel {
  final CassandraTable transitions;
  final CassandraTable observed;

  private final String source;
  private final CassandraSet states;
  private final CassandraSet actions;
  private final CassandraSet observations;
  private final int stateCount;
  private final int actionCount;

  CassandraModel(Path file, CassandraSet states, CassandraSet actions, CassandraSet observations) {
    this.source = file.toString();
    this.states = states;
    this.actions = actions;
    this.observations = observations;
    stateCount = (int) states.size();
    actionCount = (int) actions.size();
    transitions = new CassandraTable(actionCount, stateCount, stateCount);
    int observedRows = observations.size() > 0 ? stateCount : 0;
    observed = new CassandraTable(actionCount, observedRows, (int) observations.size());
  }

  /** Refuses sizes that are too large even with one transition for each state and action. */
  static void checkSize(CassandraSet states, CassandraSet actions, CassandraSet observations) {
    double choices = (double) states.size() * (double) Math.max(1, actions.size());
    double names = (double) actions.size() + (double) observations.size();
    double bytesPerState = observations.size() > 0 ? 96 : 24;
    Limits.check(
        (double) states.size(),
        Math.max(choices, (double) observations.size()),
        bytesPerState * (double) states.size() + 64 * choices + 96 * names);
  }

  Model build(double[] start) {
    transitions.resetTo(start);
    Mdp mdp = mdp();
    return observations.size() > 0 ? Model.of(pomdp(mdp, start)) : Model.of(mdp);
  }

  private Mdp mdp() {
    MdpBuilder builder = Mdp.builder().source(source);
    builder.reserve(stateCount, (long) stateCount * actionCount, sizeBound(transitions));
    states.names().forEach(builder::state);
    if (states.names().isEmpty()) {
      builder.numberedStates(stateCount);
    }
    String[] names = IntStream.range(0, actionCount).mapToObj(actions::name).toArray(String[]::new);
    for (int state = 0; state < stateCount; state++) {
      for (int action = 0; action < actionCount; action++) {
        int choice = builder.line(transitions.line(action, state)).newChoice(state, names[action]);
        transitions.forEachEntry(action, state, (next, p) -> builder.add(choice, next, p));
      }
    }
    return builder.build();
  }

  /**
   * Every state offers every action in one order, so the POMDP numbers actions as the file does.
   */
  private Pomdp pomdp(Mdp mdp, double[] start) {
    PomdpBuilder builder = Pomdp.builder(mdp).source(source).start(start);
    builder.reserve(sizeBound(observed));
    for (int observation = 0; observation < observations.size(); observation++) {
      builder.observation(observations.name(observation));
    }
    for (int next = 0; next < stateCount; next++) {
      addObservations(builder, next);
    }
    return builder.build();
  }

  private void addObservations(PomdpBuilder builder, int next) {
    if (observed.ignoresAction(next)) {
      builder.line(observed.line(0, next));
      observed.forEachEntry(0, next, (seen, p) -> builder.addForAnyAction(next, seen, p));
      return;
    }
    for (int a = 0; a < actionCount; a++) {
      int action = a;
      builder.line(observed.line(action, next));
      observed.forEachEntry(action, next, (seen, p) -> builder.add(action, next, seen, p));
    }
  }

  /** At least the number of entries to be stored. Past the limit, an estimate will do. */
  private long sizeBound(CassandraTable table) {
    long size = 0;
    for (int row = 0; row < stateCount; row++) {
      int distinct = table.equals(observed) && table.ignoresAction(row) ? 1 : actionCount;
      for (int action = 0; action < distinct; action++) {
        size += table.sizeBound(action, row);
      }
      if (size > Limits.MAX_TRANSITIONS) {
        return (long) ((double) size / (row + 1) * stateCount);
      }
    }
    return size;
  }
}
