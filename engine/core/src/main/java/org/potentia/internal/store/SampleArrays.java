package org.potentia.internal.store;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.potentia.estimate.Settings;
import org.potentia.internal.estimate.Job;
import org.potentia.internal.format.array.NpyHeader;
import org.potentia.internal.lanes.LaneArray;
import org.potentia.internal.lanes.LaneType;
import org.potentia.internal.reward.RewardFeed;
import org.potentia.internal.reward.RewardSource;

/**
 * The NumPy files of a finished run's samples: the rewards, and a slab for each job in the others.
 */
public final class SampleArrays {

  /** One for each of the {@link Job#sampleArrays}. */
  final List<Path> files;

  final int states;
  final int columns;
  private final Path rewards;
  private final Task first;

  /** For jobs on the model and the rewards of this one. */
  public SampleArrays(Path root, Task first) {
    this.first = first;
    var layout = new RunPaths(root);
    rewards = layout.array("rewards");
    files = first.job().sampleArrays().stream().map(layout::array).toList();
    states = first.job().rewarded(first.subject().model()).mdp().stateCount();
    columns =
        first.settings().table() == Settings.Rows.STATES
            ? first.blankTable().rows().size()
            : first.subject().model().mdp().stateCount();
  }

  /** Every array's file. */
  public List<Path> all() {
    return Stream.concat(files.stream(), Stream.of(rewards)).toList();
  }

  /** Whether all are there, as the stored run wrote them. */
  public boolean areWhole(RunFolder folder) throws IOException {
    for (Path file : all()) {
      if (!folder.owns(file)) {
        return false;
      }
    }
    return true;
  }

  static long mostSamples(List<JobRecord> jobs) {
    return jobs.stream().mapToLong(JobRecord::samples).max().orElse(0);
  }

  /** The byte at which the slab of the job in this place starts. */
  long offset(List<JobRecord> jobs, int place) {
    long most = mostSamples(jobs);
    return NpyHeader.ofDoubles(jobs.size(), most, columns).length
        + place * most * columns * Double.BYTES;
  }

  void delete(RunFolder folder) throws IOException {
    for (Path file : all()) {
      if (folder.owns(file)) {
        Files.delete(file);
      }
    }
  }

  /** Takes each job's record and its samples. */
  void write(RunFolder folder, List<JobRecord> jobs, List<RawSamples> raw) throws IOException {
    long most = mostSamples(jobs);
    for (Path file : files) {
      folder.write(
          file,
          out -> {
            out.write(NpyHeader.ofDoubles(jobs.size(), most, columns));
            for (int job = 0; job < jobs.size(); job++) {
              raw.get(job).arrays.get(files.indexOf(file)).copy(jobs.get(job).samples(), most, out);
            }
          });
    }
    folder.write(rewards, out -> writeRewards(most, out));
  }

  /**
   * Draws the rewards again, in doubles. A job in floats sees them rounded, by more than another
   * job's bound may allow.
   */
  private void writeRewards(long samples, OutputStream out) throws IOException {
    RewardSource source = first.job().source();
    LaneType type = LaneType.candidates(first.settings().vectors()).getLast();
    int drawn = states + (first.settings().episodic() ? 1 : 0);
    var units = new LaneArray(type, drawn, type.lanes());
    RewardFeed feed = source.feed(units, IntStream.range(0, drawn).toArray());
    ByteBuffer bytes = SampleRows.buffer(units.width() * states);
    DoubleBuffer numbers = bytes.asDoubleBuffer();
    out.write(NpyHeader.ofDoubles(samples, states));
    for (long sample = 0; sample < samples; sample += units.width()) {
      int lanes = (int) Math.min(units.width(), samples - sample);
      feed.fill(sample);
      for (int lane = 0; lane < lanes; lane++) {
        for (int state = 0; state < states; state++) {
          numbers.put(lane * states + state, source.reward(units.get(state, lane)));
        }
      }
      out.write(bytes.array(), bytes.arrayOffset(), lanes * states * Double.BYTES);
    }
  }
}
