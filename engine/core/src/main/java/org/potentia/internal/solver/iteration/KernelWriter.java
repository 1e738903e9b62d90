package org.potentia.internal.solver.iteration;

import it.unimi.dsi.fastutil.ints.IntList;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;
import org.potentia.internal.lanes.KernelCode;
import org.potentia.internal.lanes.LaneType;
import org.potentia.internal.model.CountingSort;
import org.potentia.internal.solver.graph.RowTable;

/**
 * Writes the code of an {@link UnrolledKernel}. It loads each target once for all choices, and
 * forms each sum that several choices begin with once. Rounding keeps order, so max(w x + s, w y +
 * s) is w max(x, y) + s to the last bit: choices that differ only in their last target, as moves
 * with slip do, take one multiply-add together.
 */
final class KernelWriter {
  // The variables of the method's parameters.
  private static final int ENTRIES = 1;
  private static final int WEIGHTS = 2;
  private static final int FIRST_WEIGHT = 3;
  private static final int REWARDS = 4;
  private static final int IN = 5;
  private static final int OUT = 6;
  private static final int RESIDUALS = 7;

  /** In place of a variable. */
  private static final int NONE = -1;

  private final CodeBuilder code;
  private final KernelCode vectors;
  private final Shape shape;
  private final Measure measure;

  private final int weights;
  private final int rewards;
  private final int in;
  private final int out;

  /** The variables of what has been computed, by operation and operands. */
  private final Map<List<Object>, Integer> known = new HashMap<>();

  /**
   * By target, the place of an address in the entry, and how many rows after it the target lies.
   */
  private final int[] addressOf;

  private final int[] offsetOf;

  /** The variable that counts through the entries. */
  private final int index;

  /** By row of the {@link Residuals}. */
  private final int[] residuals = new int[Residuals.ROWS];

  KernelWriter(CodeBuilder code, LaneType type, int parts, Shape shape, Measure measure) {
    this.code = code;

    this.shape = shape;
    this.measure = measure;

    vectors = new KernelCode(code, type, parts);

    weights = vectors.numbers(WEIGHTS);
    rewards = vectors.memory(REWARDS);
    in = vectors.memory(IN);
    out = measure == Measure.EVERYTHING ? vectors.memory(OUT) : in;
    addressOf = new int[shape.targets()];
    offsetOf = new int[addressOf.length];
    index = code.allocateLocal(TypeKind.INT);
  }

  void writeSweep() {
    if (shape.oneStencil()) {
      for (int at = 0; at < shape.codes().size(); at++) {
        weight(at);
      }
    }
    int memory = vectors.memory(RESIDUALS);
    int start = code.allocateLocal(TypeKind.LONG);
    code.lconst_0().lstore(start);
    int given =
        switch (measure) {
          case NOTHING -> Residuals.DRIFT;
          case CHANGES -> Residuals.FALL;
          case EVERYTHING -> Residuals.SIZE;
        };
    for (int row = Residuals.RISE; row <= given; row++) {
      residuals[row] = vectors.load(memory, start, row);
    }
    if (measure == Measure.EVERYTHING) {
      int length = code.allocateLocal(TypeKind.INT);
      code.aload(weights).arraylength().istore(length);
      int drift = vectors.load(memory, start, Residuals.DRIFT);
      residuals[Residuals.DRIFT] = vectors.call("mul", drift, vectors.splat(weights, length, -1));
    }
    writeLoop();
    for (int row = Residuals.RISE; row <= given; row++) {
      vectors.store(residuals[row], memory, start, row);
    }
    code.return_();
  }

  /** The loop steps by a constant, so that the compiler drops its range checks. */
  private void writeLoop() {
    int[] listed = IntStream.range(0, addressOf.length).filter(shape::lists).toArray();
    int head = shape.oneStencil() ? 1 : 2;
    int stride = shape.entryLength();

    Label end = code.newLabel();
    code.iconst_0().istore(index);
    Label test = code.newBoundLabel();
    code.iload(index).aload(ENTRIES).arraylength().loadConstant(stride).isub().if_icmpgt(end);
    int own = readNumber(0);
    if (!shape.oneStencil()) {
      code.lload(readNumber(1)).l2i().istore(FIRST_WEIGHT);
    }
    for (int i = 0; i < listed.length; i++) {
      addressOf[listed[i]] = head + i;
    }
    for (int target = 0; target < addressOf.length; target++) {
      int base = target;
      for (; !shape.lists(base); base = shape.follows().getInt(base)) {
        offsetOf[target]++;
      }
      addressOf[target] = addressOf[base];
    }
    if (shape.rowsPerEntry() == 1) {
      writeBackup(own);
    } else {
      writeStrip(own);
    }
    code.iinc(index, stride).goto_(test).labelBinding(end);
  }

  /** A loop, since the compiler takes much longer to read a backup than to unroll one. */
  private void writeStrip(int own) {
    int[] targets =
        CountingSort.sorted(IntStream.range(0, offsetOf.length).toArray(), each -> offsetOf[each]);
    for (int target : targets) {
      if (shape.follows().contains(target)) {
        target(target);
      }
    }
    int[] addresses = IntStream.of(targets).filter(shape::lists).map(this::address).toArray();
    int left = code.allocateLocal(TypeKind.INT);
    code.loadConstant(Shape.STRIP).istore(left);
    Label next = code.newBoundLabel();
    writeBackup(own);
    for (int target : targets) {
      if (!shape.lists(target)) {
        vectors.assign(target(shape.follows().getInt(target)), target(target));
      }
    }
    vectors.toNextRow(own);
    IntStream.of(addresses).forEach(vectors::toNextRow);
    code.iinc(left, -1).iload(left).ifgt(next);
  }

  /** Puts one of the entry's numbers in a long variable. */
  private int readNumber(int place) {
    code.aload(ENTRIES).iload(index).loadConstant(place / 2).iadd().laload();
    if (place % 2 == 0) {
      code.loadConstant(0xFFFFFFFFL).land();
    } else {
      code.loadConstant(Integer.SIZE).lushr();
    }
    int variable = code.allocateLocal(TypeKind.LONG);
    code.lstore(variable);
    return variable;
  }

  private void writeBackup(int own) {
    int reward = vectors.load(rewards, own, 0);
    if (measure == Measure.EVERYTHING) {
      reward = vectors.call("sub", reward, residuals[Residuals.DRIFT]);
    }
    int value = bestChoice(reward);
    if (measure != Measure.NOTHING) {
      int change = vectors.call("sub", value, vectors.load(in, own, 0));
      raise(residuals[Residuals.RISE], change);
      raise(residuals[Residuals.FALL], vectors.call("neg", change));
      if (measure == Measure.EVERYTHING) {
        raise(residuals[Residuals.SIZE], vectors.call("abs", value));
        int total = residuals[Residuals.TOTAL];
        vectors.assign(total, vectors.call("add", total, change));
      }
    }
    vectors.store(value, out, own, 0);
  }

  private void raise(int variable, int value) {
    vectors.assign(variable, vectors.maxPositive(variable, value));
  }

  private int bestChoice(int reward) {
    // By a choice's factor, then by its sum but for the last term and that term's weight: the best
    // last target.
    Map<Integer, Map<IntList, Integer>> choices = new LinkedHashMap<>();
    IntList codes = shape.codes();
    int best = NONE;
    int shared = reward;
    int sum = reward;
    for (int at = 0; at < codes.size(); at++) {
      if (codes.getInt(at) == RowTable.END_OF_SHARED) {
        shared = sum;
      } else if (codes.getInt(at) == RowTable.END_OF_CHOICE) {
        boolean hasTerm = at > 0 && codes.getInt(at - 1) >= 0;
        choices
            .computeIfAbsent(weight(at), _ -> new LinkedHashMap<>())
            .merge(
                IntList.of(sum, hasTerm ? weight(at - 1) : NONE),
                hasTerm ? target(codes.getInt(at - 1)) : NONE,
                this::max);
        sum = shared;
        if (!shape.oneStencil() && hasTerm) {
          best = drain(choices, best);
          endBlock(address(codes.getInt(at - 1)), best);
        }
      } else if (codes.getInt(at + 1) != RowTable.END_OF_CHOICE) {
        sum = multiplyAdd(target(codes.getInt(at)), weight(at), sum);
      }
    }
    return drain(choices, best);
  }

  /** The better of the best so far and these choices, which it removes. */
  private int drain(Map<Integer, Map<IntList, Integer>> choices, int earlier) {
    int best = earlier;
    for (var sameFactor : choices.entrySet()) {
      int bestSum = NONE;
      for (var last : sameFactor.getValue().entrySet()) {
        int before = last.getKey().getInt(0);
        int weight = last.getKey().getInt(1);
        bestSum =
            max(bestSum, weight == NONE ? before : multiplyAdd(last.getValue(), weight, before));
      }
      best = max(best, vectors.call("mul", bestSum, sameFactor.getKey()));
    }
    choices.clear();
    return best;
  }

  /**
   * Has the compiler finish the value here, by using it in a branch that is never taken, as no
   * address is odd. It would otherwise load all of a row's weights and targets first, and spill
   * them.
   */
  private void endBlock(int address, int value) {
    code.lload(address).lconst_1().lcmp();
    code.ifThen(Opcode.IFEQ, _ -> vectors.store(value, out, address, 0));
  }

  private int weight(int at) {
    int place = shape.weightAt().getInt(at);
    return once(List.of("weight", place), () -> vectors.splat(weights, FIRST_WEIGHT, place));
  }

  private int address(int target) {
    int place = addressOf[target];
    return once(List.of("address", place), () -> readNumber(place));
  }

  private int target(int target) {
    int address = address(target);
    return once(List.of("load", target), () -> vectors.load(in, address, offsetOf[target]));
  }

  private int multiplyAdd(int value, int weight, int sum) {
    return once(List.of("fma", value, weight, sum), () -> vectors.multiplyAdd(value, weight, sum));
  }

  private int max(int a, int b) {
    return a == NONE
        ? b
        : once(
            List.of("max", a, b),
            () -> measure == Measure.EVERYTHING ? vectors.max(a, b) : vectors.maxPositive(a, b));
  }

  private int once(List<Object> operation, IntSupplier writer) {
    return known.computeIfAbsent(operation, _ -> writer.getAsInt());
  }
}
