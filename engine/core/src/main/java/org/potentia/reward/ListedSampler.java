package org.potentia.reward;

import java.nio.file.Path;
import java.util.List;
import java.util.OptionalLong;
import org.potentia.format.NpyReader;
import org.potentia.lanes.RandomBits;
import org.potentia.model.BadInputException;
import org.potentia.model.Model;

/** Reward vectors that were given: sample i is row i. Their range is that of all the rows. */
final class ListedSampler implements RewardSampler {
  /** Gives a row's rewards by state, to any thread. */
  interface Vectors {
    void read(long row, double[] into);
  }

  private final Vectors vectors;
  private final long count;
  private final int states;

  private final List<String> notes;
  private final double low;
  private final double range;

  ListedSampler(Path file, Model model, Vectors vectors, long count, List<String> notes) {
    if (count == 0) {
      throw new BadInputException(file + ": there are no reward vectors; give one in each row");
    }
    this.vectors = vectors;
    this.count = count;
    this.notes = notes;
    this.states = model.mdp().stateCount();

    double least = Double.POSITIVE_INFINITY;
    double most = Double.NEGATIVE_INFINITY;
    double[] rewards = new double[states];
    for (long row = 0; row < count; row++) {
      vectors.read(row, rewards);
      for (int state = 0; state < states; state++) {
        double reward = rewards[state];
        if (!(Math.abs(reward) <= Family.LARGEST)) {
          throw new BadInputException(
              "%s: vector %s gives '%s' the reward %s; give a number from -1e100 to 1e100"
                  .formatted(file, row + 1, model.mdp().stateName(state), reward));
        }
        least = reward < least ? reward : least;
        most = reward > most ? reward : most;
      }
    }
    this.low = least;
    this.range = most - least;
  }

  /** The rows of a NumPy array, which stays on disk. */
  static ListedSampler ofArray(Path file, Model model) {
    NpyReader array = NpyReader.open(file);
    int states = model.mdp().stateCount();
    if (array.rowLength() != states) {
      throw new BadInputException(
          "%s: the array has shape %s but the model has %s states; %s"
              .formatted(
                  file,
                  array.shape(),
                  states,
                  array.rowCount() == states ? "transpose it" : "save samples x states"));
    }
    return new ListedSampler(file, model, array::readRow, array.rowCount(), List.of());
  }

  @Override
  public double low() {
    return low;
  }

  @Override
  public double range() {
    return range;
  }

  @Override
  public int dimensions() {
    return 0;
  }

  @Override
  public boolean isStratifiable() {
    return false;
  }

  @Override
  public OptionalLong listed() {
    return OptionalLong.of(count);
  }

  @Override
  public List<String> notes() {
    return notes;
  }

  /** Lanes past the last row repeat it. */
  @Override
  public Drawer drawer(RandomBits bits, int width) {
    double[][] byLane = new double[width][states];
    double[] units = new double[width];
    double divisor = range == 0 ? 1 : range;
    return (firstSample, sink) -> {
      for (int lane = 0; lane < width; lane++) {
        vectors.read(Math.min(firstSample + lane, count - 1), byLane[lane]);
      }
      for (int state = 0; state < states; state++) {
        for (int lane = 0; lane < width; lane++) {
          // The absolute value turns -0 into 0.
          units[lane] = Math.abs(byLane[lane][state] - low) / divisor;
        }
        sink.put(state, units, 0);
      }
    };
  }
}
