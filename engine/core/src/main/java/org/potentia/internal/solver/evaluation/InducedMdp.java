package org.potentia.internal.solver.evaluation;

import org.potentia.internal.lanes.LaneType;
import org.potentia.internal.solver.Structure;

/**
 * The MDP that is left of a {@link MarkovGame} once one agent's policy, or both, are given. Rows,
 * choices and terms nest as in a sparse matrix. A term's probability depends on the policies, so
 * the induced MDP holds a formula for it: a <em>weight</em>, which is a sum of <em>parts</em>.
 * Terms with the same formula share a weight, which keeps a grid's weights in the cache.
 */
public final class InducedMdp {
  /** The weight that is always 0. */
  static final int NEVER = 0;

  /**
   * The terms in a group: as many as a grid has moves. Padding short choices to a fixed length
   * costs far less than a loop over their terms.
   */
  static final int TERMS = 5;

  /** The entries of the code that a group takes. */
  static final int GROUP = TERMS + 1;

  /** The term that fills a group: row 0, {@link #NEVER}. */
  static final long PADDING = 0;

  /** Ends a group that is not its choice's last, or a part that is not its weight's. */
  static final int MORE = -1;

  /** How an agent acts. */
  public enum Role {
    /** It takes the best action. */
    CHOOSES,
    /** It follows a policy that differs by sample. */
    FOLLOWS,
    /** It follows the seed policy. */
    SEEDED
  }

  final int[] stateOfRow;

  /** Where each row starts in the {@link #code}, and then its length. */
  final int[] start;

  /**
   * The choices, each as one or more groups. A group is {@link #TERMS} packed pairs of addresses,
   * of a next row and a weight, and then a last entry: {@link #MORE}, or else the address of the
   * weight of staying in the same row, which is not among the terms.
   */
  final long[] code;

  /** By row, and then the total. */
  final int[] firstChoice;

  /**
   * Three entries for each part: an entry of H's policy and one of A's, by which its probability is
   * multiplied; and {@link #MORE}, or else the weight that it completes.
   */
  final int[] parts;

  final double[] partProbabilities;
  final int weights;

  /** By weight, and then the total. */
  final int[] firstPart;

  /** By choice, 0 if an earlier one of its row has the very same terms, and otherwise 1. */
  final double[] distinct;

  /** The most roundings between the model's numbers and a backup's residual. */
  final int roundings;

  InducedMdp(InducedMdpBuilder built) {
    stateOfRow = built.structure.stateOfRow();
    firstChoice = built.firstChoice.toIntArray();
    start = built.start.toIntArray();
    code = built.code.toLongArray();
    parts = built.parts.toIntArray();
    partProbabilities = built.partProbabilities.toDoubleArray();
    weights = built.weights;
    firstPart = built.firstPart.toIntArray();
    distinct = built.distinct.toDoubleArray();
    // Once to sum the terms, and once because the model's rows sum to 1 only up to rounding.
    roundings = 2 * built.longestChoice + built.longestWeight + 12;
  }

  /**
   * At most one agent may choose, and only A may be seeded.
   *
   * @param seed the probability of each of A's actions by state, if it is seeded
   */
  public static InducedMdp of(
      MarkovGame game, Structure structure, double[][] seed, LaneType type, Role h, Role a) {
    return new InducedMdpBuilder(game, structure, seed, type, h, a).build();
  }

  int rows() {
    return firstChoice.length - 1;
  }

  int choices() {
    return firstChoice[rows()];
  }
}
