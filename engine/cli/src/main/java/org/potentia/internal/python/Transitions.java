package org.potentia.internal.python;

import it.unimi.dsi.fastutil.ints.IntArrayFIFOQueue;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.potentia.internal.model.CountingSort;
import org.potentia.model.BadInputException;
import org.potentia.model.Mdp;
import org.potentia.model.MdpBuilder;
import org.potentia.model.Model;

/**
 * A model as parallel arrays, with an element for each transition. States and actions index names.
 */
public final class Transitions {
  private final int[] state;
  private final int[] action;
  private final int[] next;
  private final double[] probability;
  private final boolean[] terminated;

  /**
   * @param terminated Gymnasium's flag: the episode ends with this transition
   */
  public Transitions(
      int[] state, int[] action, int[] next, double[] probability, boolean[] terminated) {
    this.state = state;
    this.action = action;
    this.next = next;
    this.probability = probability;
    this.terminated = terminated;
  }

  /**
   * A state in which episodes end is absorbing, and has the label {@code terminated}. If play can
   * also pass through it, it stays as it is, and episodes end in a further state.
   *
   * @param start the states where play starts; none if that is not known
   * @param even whether those are equally likely
   */
  public Model model(List<String> states, List<String> actions, int[] start, boolean even) {
    MdpBuilder builder = Mdp.builder().reserve(states.size(), 0, state.length);
    states.forEach(name -> addState(builder, name));
    var ending = new BitSet();
    IntStream.range(0, next.length)
        .filter(t -> terminated[t] && probability[t] > 0)
        .forEach(t -> ending.set(next[t]));
    BitSet passed = ending.isEmpty() ? ending : passed(states.size(), start, ending);
    int[] end = IntStream.range(0, states.size()).toArray();
    List<Integer> ends = new ArrayList<>();
    for (int s : ending.stream().toArray()) {
      end[s] = passed.get(s) ? addState(builder, states.get(s) + " terminated") : s;
      builder.terminal(end[s]);
      ends.add(end[s]);
    }
    for (int t = 0; t < state.length; t++) {
      int choice = builder.choice(state[t], actions.get(action[t]));
      builder.add(choice, terminated[t] ? end[next[t]] : next[t], probability[t]);
    }
    Map<String, List<Integer>> labels = new LinkedHashMap<>();
    labels.put(even ? "init" : Model.UNEVEN_START, Arrays.stream(start).boxed().toList());
    labels.put("terminated", ends);
    labels.values().removeIf(List::isEmpty);
    return Model.of(builder.build()).withLabels(labels);
  }

  private static int addState(MdpBuilder builder, String name) {
    int count = builder.stateNames().size();
    if (builder.state(name) != count) {
      throw new BadInputException(
          "two states are named '" + name + "'; make them equal, or print differently");
    }
    return count;
  }

  /** The states that an episode can be in before it ends. */
  private BitSet passed(int states, int[] start, BitSet ending) {
    var passed = new BitSet();
    Arrays.stream(start).forEach(passed::set);
    if (start.length == 0) {
      passed.set(0, states);
      passed.andNot(ending);
    }
    var queue = new IntArrayFIFOQueue();
    passed.stream().forEach(queue::enqueue);
    var byState = new CountingSort(states, state.length, t -> state[t]);
    while (!queue.isEmpty()) {
      int from = queue.dequeueInt();
      for (int i = byState.first[from]; i < byState.first[from + 1]; i++) {
        int t = byState.members[i];
        if (!terminated[t] && probability[t] > 0 && !passed.get(next[t])) {
          passed.set(next[t]);
          queue.enqueue(next[t]);
        }
      }
    }
    return passed;
  }
}
