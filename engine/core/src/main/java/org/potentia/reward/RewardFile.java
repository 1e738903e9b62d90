package org.potentia.reward;

import java.nio.file.Path;
import java.util.List;
import org.potentia.internal.format.array.NpyReader;
import org.potentia.internal.reward.input.InputFile;
import org.potentia.internal.reward.input.ListedSampler;
import org.potentia.internal.reward.input.Matrix;
import org.potentia.internal.reward.input.RewardSheet;
import org.potentia.model.BadInputException;
import org.potentia.model.Model;

/** A file of reward vectors. */
record RewardFile(InputFile file, LastSampler last) implements Rewards {
  RewardFile(Path path) {
    this(new InputFile(path), new LastSampler());
    BadInputException.require(
        InputFile.holdsNumbers(path.toString()),
        path + ": save reward vectors as .npy, .csv or .tsv");
  }

  @Override
  public RewardSampler on(Model model) {
    return last.on(model, () -> file.read(path -> read(path, model)));
  }

  private RewardSampler read(Path path, Model model) {
    return file.isArray()
        ? new ListedSampler(
            path, model, Matrix.of(NpyReader.open(path)), List.of(), file::requireUnchanged)
        : RewardSheet.read(path, model);
  }

  @Override
  public List<Path> files() {
    return List.of(file.path());
  }

  @Override
  public String fingerprint() {
    return file.fingerprint();
  }

  @Override
  public String toString() {
    return file.toString();
  }
}
