package org.potentia.model;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** An MDP's actions, numbered by name across all states, and which states offer the same ones. */
final class SharedActions implements Serializable {
  private final Mdp mdp;
  private final List<String> names = new ArrayList<>();
  private final Object2IntOpenHashMap<String> numbers = new Object2IntOpenHashMap<>();
  private final int[] ofChoice;

  /** Equal for two states exactly when they offer the same actions. */
  private final int[] menuOfState;

  SharedActions(Mdp mdp) {
    this.mdp = mdp;
    numbers.defaultReturnValue(-1);
    ofChoice = new int[mdp.choiceCount()];
    for (int choice = 0; choice < ofChoice.length; choice++) {
      String name = mdp.actionName(choice);
      if (numbers.putIfAbsent(name, names.size()) < 0) {
        names.add(name);
      }
      ofChoice[choice] = numbers.getInt(name);
    }
    menuOfState = new int[mdp.stateCount()];
    var menus = new Object2IntOpenHashMap<IntList>();
    for (int state = 0; state < menuOfState.length; state++) {
      menuOfState[state] = menus.computeIfAbsent(menu(state), _ -> menus.size());
    }
  }

  private IntList menu(int state) {
    int first = mdp.firstChoice(state);
    var menu = new IntArrayList(ofChoice, first, mdp.endChoice(state) - first);
    menu.unstableSort(null);
    for (int i = 1; i < menu.size(); i++) {
      if (menu.getInt(i) == menu.getInt(i - 1)) {
        throw new BadInputException(
            "state '%s' has two actions named '%s'; an agent that cannot see its state picks by name, so rename one"
                .formatted(mdp.stateName(state), name(menu.getInt(i))));
      }
    }
    return menu;
  }

  int count() {
    return names.size();
  }

  String name(int action) {
    return names.get(action);
  }

  /** The number of the action with this name, or -1. */
  int number(String name) {
    return numbers.getInt(name);
  }

  int ofChoice(int choice) {
    return ofChoice[choice];
  }

  /** All choices, with those of one action next to each other. */
  int[] choicesByAction() {
    int[] choices = IntStream.range(0, ofChoice.length).toArray();
    IntArrays.radixSortIndirect(choices, ofChoice, true);
    return choices;
  }

  boolean same(int state, int other) {
    return menuOfState[state] == menuOfState[other];
  }

  void requireSame(double[] belief, String beliefName) {
    int first = -1;
    for (int state = 0; state < belief.length; state++) {
      if (belief[state] > 0 && first < 0) {
        first = state;
      } else if (belief[state] > 0 && !same(first, state)) {
        throw differ(first, state, "are both possible in " + beliefName);
      }
    }
  }

  /** The fault of two states that the agent cannot tell apart, for the reason given. */
  BadInputException differ(int state, int other, String reason) {
    return new BadInputException(
        "states '%s' and '%s' %s but offer different actions, (%s) and (%s); give them the same actions, or let the agent tell them apart"
            .formatted(
                mdp.stateName(state), mdp.stateName(other), reason, list(state), list(other)));
  }

  private String list(int state) {
    return IntStream.range(mdp.firstChoice(state), mdp.endChoice(state))
        .mapToObj(mdp::actionName)
        .collect(Collectors.joining(", "));
  }
}
