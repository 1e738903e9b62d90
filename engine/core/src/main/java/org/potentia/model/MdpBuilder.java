package org.potentia.model;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.Int2DoubleAVLTreeMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.objects.Object2IntLinkedOpenHashMap;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Collects transitions in any order. Repeats add up, and a state with no action absorbs. */
public final class MdpBuilder {
  private final Object2IntLinkedOpenHashMap<String> states = new Object2IntLinkedOpenHashMap<>();
  private final List<Map<String, Int2DoubleAVLTreeMap>> rows = new ArrayList<>();

  MdpBuilder() {}

  /** The state's number. States are numbered as they are first named. */
  public int state(String name) {
    if (!states.containsKey(name)) {
      states.put(name, states.size());
      rows.add(new LinkedHashMap<>());
    }
    return states.getInt(name);
  }

  public MdpBuilder add(String state, String action, String next, double probability) {
    int from = state(state);
    rows.get(from)
        .computeIfAbsent(action, _ -> new Int2DoubleAVLTreeMap())
        .addTo(state(next), probability);
    return this;
  }

  public Mdp build() {
    var firstChoice = IntArrayList.of(0);
    var firstTransition = IntArrayList.of(0);
    var action = new IntArrayList();
    var target = new IntArrayList();
    var probability = new DoubleArrayList();
    var names = new ArrayList<String>();
    for (int s = 0; s < rows.size(); s++) {
      if (rows.get(s).isEmpty()) {
        rows.get(s).put("stay", new Int2DoubleAVLTreeMap(new int[] {s}, new double[] {1}));
      }
      for (var row : rows.get(s).entrySet()) {
        double sum = row.getValue().values().doubleStream().sum();
        for (var entry : row.getValue().int2DoubleEntrySet()) {
          target.add(entry.getIntKey());
          probability.add(entry.getDoubleValue() / sum);
        }
        action.add(names.size());
        names.add(row.getKey());
        firstTransition.add(target.size());
      }
      firstChoice.add(action.size());
    }
    return new Mdp(
        List.copyOf(states.keySet()),
        names,
        firstChoice.toIntArray(),
        action.toIntArray(),
        firstTransition.toIntArray(),
        target.toIntArray(),
        probability.toDoubleArray());
  }
}
