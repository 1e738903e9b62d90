package org.potentia.model;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.io.Serializable;
import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.potentia.internal.model.CountingSort;
import org.potentia.internal.model.Numbering;

/** An MDP's actions, numbered by name across all states, and which states offer the same ones. */
final class SharedActions implements Serializable {
  private final Mdp mdp;
  private final Numbering numbering = new Numbering();
  private final int[] ofChoice;

  /** Equal for two states exactly when they offer the same actions. */
  private final int[] menuOfState;

  SharedActions(Mdp mdp) {
    this.mdp = mdp;
    ofChoice = new int[mdp.choiceCount()];
    Arrays.setAll(ofChoice, choice -> numbering.number(mdp.actionName(choice)));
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
    return menu;
  }

  /** Refuses a state that has two actions of one name. */
  void requireDistinct() {
    int[] offeredBy = new int[count()];
    Arrays.fill(offeredBy, -1);
    for (int state = 0; state < mdp.stateCount(); state++) {
      for (int choice = mdp.firstChoice(state); choice < mdp.endChoice(state); choice++) {
        if (offeredBy[ofChoice[choice]] == state) {
          throw new BadInputException(
              ("state '%s' has two actions named '%s'; an agent that cannot see its state picks by"
                      + " name, so rename one")
                  .formatted(mdp.stateName(state), mdp.actionName(choice)));
        }
        offeredBy[ofChoice[choice]] = state;
      }
    }
  }

  int count() {
    return numbering.names.size();
  }

  String name(int action) {
    return numbering.names.get(action);
  }

  /** The number of the action with this name, or -1. */
  int find(String name) {
    return numbering.find(name);
  }

  int ofChoice(int choice) {
    return ofChoice[choice];
  }

  /** Visits once each action and state to which it can lead, finishing one action at a time. */
  void forEachArrival(Pomdp.ArrivalVisitor visitor) {
    int[] lastAction = new int[mdp.stateCount()];
    Arrays.fill(lastAction, -1);
    for (int choice : new CountingSort(count(), ofChoice.length, this::ofChoice).members) {
      for (int t = mdp.firstTransition(choice); t < mdp.endTransition(choice); t++) {
        if (lastAction[mdp.target(t)] != ofChoice[choice]) {
          lastAction[mdp.target(t)] = ofChoice[choice];
          visitor.visit(ofChoice[choice], mdp.target(t));
        }
      }
    }
  }

  boolean same(int state, int other) {
    return menuOfState[state] == menuOfState[other];
  }

  void requireSame(double[] belief) {
    int first = -1;
    for (int state = 0; state < belief.length; state++) {
      if (belief[state] > 0 && first < 0) {
        first = state;
      } else if (belief[state] > 0 && !same(first, state)) {
        throw differ(first, state, "are both possible");
      }
    }
  }

  /** The fault of two states that the agent cannot tell apart, for the reason given. */
  BadInputException differ(int state, int other, String reason) {
    return new BadInputException(
        ("states '%s' and '%s' %s but offer different actions, (%s) and (%s); give them the same"
                + " actions, or let the agent tell them apart")
            .formatted(
                mdp.stateName(state), mdp.stateName(other), reason, list(state), list(other)));
  }

  private String list(int state) {
    return IntStream.range(mdp.firstChoice(state), mdp.endChoice(state))
        .mapToObj(mdp::actionName)
        .collect(Collectors.joining(", "));
  }
}
