package org.potentia.internal.solver.propagation;

import it.unimi.dsi.fastutil.doubles.Double2LongOpenHashMap;
import it.unimi.dsi.fastutil.doubles.DoubleOpenHashSet;
import it.unimi.dsi.fastutil.doubles.DoubleSet;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.potentia.internal.lanes.LaneArray;
import org.potentia.internal.lanes.LaneType;
import org.potentia.internal.solver.Batch;
import org.potentia.internal.solver.Structure;
import org.potentia.internal.solver.policy.Greedy;
import org.potentia.model.Mdp;

/**
 * The biases of a deterministic model in all lanes at once, which spare policy iteration wherever
 * each state has a sole best move, as under independent continuous rewards.
 *
 * <p>One state of each best cycle is a <em>root</em>, with a potential of 0. Every other state's is
 * that of its longest path to a root, by moves that keep the gain. The charge is just over the
 * gain, so that no path repeats a state. If no two roots have the same gain, potentials at one gain
 * differ as the biases do, but for a rounding in each step. Moves that lead by more than that are
 * the one Blackwell-optimal policy.
 */
public final class Biases {
  private final PropagationBatch batch;
  private final Structure structure;
  private final Tables tables;
  private final PotentialKernel kernel;
  private final LaneArray net;
  private final LaneArray potentials;
  private final LaneArray scratch;
  private final long[] roots;
  private final DoubleSet[] rootGains;

  private static final class Tables {
    final List<long[]> sweeps;
    final long[] moves;

    Tables(Structure structure, LaneType type, int parts) {
      Mdp mdp = structure.mdp();
      sweeps = Propagation.tables(structure, type, parts).inPairs(structure);
      moves = new long[mdp.choiceCount()];
      for (int state = 0; state < mdp.stateCount(); state++) {
        for (int choice = mdp.firstChoice(state); choice < mdp.endChoice(state); choice++) {
          moves[choice] =
              LaneType.pack(
                  type.address(parts * structure.row(mdp.target(choice))),
                  type.address(parts * structure.row(state)));
        }
      }
    }
  }

  /** For a batch at γ = 1, if it is solved by propagation. */
  public static Optional<Biases> of(Batch batch) {
    return batch instanceof PropagationBatch own ? Optional.of(new Biases(own)) : Optional.empty();
  }

  private Biases(PropagationBatch batch) {
    this.batch = batch;
    structure = batch.problem().structure();
    LaneType type = batch.plan().type();
    int parts = batch.values().vectorsPerRow();
    tables =
        structure.once(
            List.of(Biases.class, type, parts),
            Tables.class,
            () -> new Tables(structure, type, parts));
    kernel = PotentialKernel.of(type);
    net = batch.values().blank();
    potentials = net.blank();
    scratch = new LaneArray(type, 1, net.width());
    roots = new long[net.rows()];
    rootGains =
        IntStream.range(0, net.width())
            .mapToObj(_ -> new DoubleOpenHashSet())
            .toArray(DoubleSet[]::new);
  }

  /**
   * Finds the potentials, and by choice marks the lanes in which it is near the best. Returns the
   * lanes in which two roots have the same gain. In any other, or if the {@link #rootsAgree}, the
   * marks are the optimal choices, provided that those of each state meet the same rewards for
   * ever.
   *
   * @param gainError a bound on the error of the batch's values, and of each reward
   */
  public long mark(double gainError, long[] marks) {
    double roundoff = net.type().roundoff();
    double margin = 2 * gainError + 4 * roundoff;
    LaneArray gains = batch.values();
    kernel.charge(structure.layout().lengthwise, batch.rewards(), gains, margin, net);
    batch.startFromCycles(potentials);
    kernel.plant(gains, potentials, roots);
    for (int turn = 0; rises(turn); turn++) {
      batch.addSweeps(1);
    }
    double step = 2 * margin + 6 * roundoff * (kernel.largest(potentials, scratch) + 1);
    // Two paths are compared, against a potential that at a root is a lap ahead of the best move.
    double doubt = 4 * step * net.rows();
    kernel.mark(tables.moves, net, gains, potentials, 2 * gainError, doubt, marks);
    return lanesWithLevelRoots();
  }

  /**
   * Whether the lane's roots of equal gain meet the same rewards, and so have the same bias.
   *
   * @param fingerprints by row, of the rewards along the marked moves
   */
  public boolean rootsAgree(int lane, IntToLongFunction fingerprints) {
    var byGain = new Double2LongOpenHashMap();
    for (int row = 0; row < roots.length; row++) {
      if ((roots[row] >>> lane & 1) != 0) {
        long own = fingerprints.applyAsLong(row);
        if (byGain.computeIfAbsent(batch.values().get(row, lane), _ -> own) != own) {
          return false;
        }
      }
    }
    return true;
  }

  /** After {@link #mark}, the policy that is greedy for the gains and then for the potentials. */
  public void suggest(int lane, int[] policy) {
    Mdp mdp = structure.mdp();
    double[] gains = structure.byState(batch.values(), lane);
    double[] values = structure.byState(potentials, lane);
    for (int state = 0; state < policy.length; state++) {
      double gain = gains[state];
      policy[state] = Greedy.choice(mdp, state, values, c -> gains[mdp.target(c)] == gain);
    }
  }

  /** Sweeps there and back, which takes every move once. */
  private boolean rises(int turn) {
    boolean there = kernel.sweep(tables.sweeps.get(turn % 2 * 2), net, batch.values(), potentials);
    boolean back =
        kernel.sweep(tables.sweeps.get(turn % 2 * 2 + 1), net, batch.values(), potentials);
    return there || back;
  }

  private long lanesWithLevelRoots() {
    Arrays.stream(rootGains).forEach(DoubleSet::clear);
    long unique = -1L >>> -net.width();
    for (int row = 0; row < roots.length; row++) {
      for (long rest = roots[row] & unique; rest != 0; rest &= rest - 1) {
        int lane = Long.numberOfTrailingZeros(rest);
        unique &= rootGains[lane].add(batch.values().get(row, lane)) ? -1 : ~(1L << lane);
      }
    }
    return ~unique;
  }
}
