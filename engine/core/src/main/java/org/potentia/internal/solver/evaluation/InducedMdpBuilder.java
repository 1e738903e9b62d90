package org.potentia.internal.solver.evaluation;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.Int2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import org.potentia.internal.lanes.LaneType;
import org.potentia.internal.solver.Structure;
import org.potentia.internal.solver.evaluation.InducedMdp.Role;

/** Works out an {@link InducedMdp}, row by row. */
final class InducedMdpBuilder {
  private record Part(int h, int a, double probability) {}

  final IntArrayList firstChoice = IntArrayList.of(0);
  final IntArrayList start = IntArrayList.of(0);
  final LongArrayList code = new LongArrayList();
  final IntArrayList parts = new IntArrayList();
  final DoubleArrayList partProbabilities = new DoubleArrayList();
  final IntArrayList firstPart = IntArrayList.of(0);
  final DoubleArrayList distinct = new DoubleArrayList();
  final Structure structure;
  int weights;
  int longestChoice;
  int longestWeight;

  private final MarkovGame game;
  private final double[][] seed;
  private final LaneType type;
  private final Role roleH;
  private final Role roleA;
  private final Map<List<Part>, Integer> knownWeights = new HashMap<>();
  private final Int2ObjectLinkedOpenHashMap<List<Part>> partsByNext =
      new Int2ObjectLinkedOpenHashMap<>();

  // How many actions each agent has in the rows so far.
  private int earlierH;
  private int earlierA;

  InducedMdpBuilder(
      MarkovGame game,
      Structure structure,
      double[][] seed,
      LaneType type,
      Role roleH,
      Role roleA) {
    this.game = game;
    this.structure = structure;
    this.seed = seed;
    this.type = type;
    this.roleH = roleH;
    this.roleA = roleA;
  }

  InducedMdp build() {
    addWeight(total(List.of())); // NEVER
    for (int state : structure.stateOfRow()) {
      addRow(state);
    }
    return new InducedMdp(this);
  }

  private void addRow(int state) {
    int actionsH = game.actionsH(state);
    int actionsA = game.actionsA(state);
    int choices = roleH == Role.CHOOSES ? actionsH : roleA == Role.CHOOSES ? actionsA : 1;
    var earlier = new HashSet<LongList>();
    for (int choice = 0; choice < choices; choice++) {
      int from = code.size();
      for (int h = 0; h < actionsH; h++) {
        for (int a = 0; a < actionsA; a++) {
          if ((roleH != Role.CHOOSES || h == choice) && (roleA != Role.CHOOSES || a == choice)) {
            collect(state, h, a);
          }
        }
      }
      endChoice(state);
      distinct.add(earlier.add(new LongArrayList(code.subList(from, code.size()))) ? 1 : 0);
    }
    firstChoice.add(firstChoice.topInt() + choices);
    start.add(code.size());
    earlierH += actionsH;
    earlierA += actionsA;
    if (!isConstant()) {
      knownWeights.clear(); // They name this row's actions, so no later row can share them.
    }
  }

  private void collect(int state, int h, int a) {
    int rowH = roleH == Role.FOLLOWS ? StochasticPolicy.entry(earlierH + h) : StochasticPolicy.ONE;
    int rowA = roleA == Role.FOLLOWS ? StochasticPolicy.entry(earlierA + a) : StochasticPolicy.ONE;
    double share = roleA == Role.SEEDED ? seed[state][a] : 1;
    if (share > 0) {
      game.outcomes(
          state,
          h,
          a,
          (next, probability) ->
              partsByNext
                  .computeIfAbsent(next, _ -> new ArrayList<>(1))
                  .add(new Part(rowH, rowA, share * probability)));
    }
  }

  private void endChoice(int state) {
    longestChoice = Math.max(longestChoice, partsByNext.size());
    List<Part> staying = partsByNext.remove(state);
    int terms = 0;
    for (var entry : partsByNext.int2ObjectEntrySet()) {
      if (terms == InducedMdp.TERMS) {
        code.add(InducedMdp.MORE);
        terms = 0;
      }
      int next = type.address(structure.row(entry.getIntKey()));
      code.add(LaneType.pack(next, type.address(weightOf(entry.getValue()))));
      terms++;
    }
    for (; terms < InducedMdp.TERMS; terms++) {
      code.add(InducedMdp.PADDING);
    }
    code.add(
        LaneType.pack(type.address(staying == null ? InducedMdp.NEVER : weightOf(staying)), 0));
    partsByNext.clear();
  }

  private int weightOf(List<Part> sum) {
    longestWeight = Math.max(longestWeight, sum.size());
    return knownWeights.computeIfAbsent(isConstant() ? total(sum) : sum, this::addWeight);
  }

  private static List<Part> total(List<Part> sum) {
    double probability = 0;
    for (Part part : sum) {
      probability += part.probability;
    }
    return List.of(new Part(StochasticPolicy.ONE, StochasticPolicy.ONE, probability));
  }

  private int addWeight(List<Part> sum) {
    for (Part part : sum) {
      parts.addAll(IntList.of(part.h, part.a, InducedMdp.MORE));
      partProbabilities.add(part.probability);
    }
    parts.set(parts.size() - 1, weights);
    firstPart.add(partProbabilities.size());
    return weights++;
  }

  private boolean isConstant() {
    return roleH != Role.FOLLOWS && roleA != Role.FOLLOWS;
  }
}
