package org.potentia.reward;

import java.util.List;
import org.potentia.internal.format.array.NpyReader;
import org.potentia.internal.reward.input.FeatureSheet;
import org.potentia.internal.reward.input.InputFile;
import org.potentia.internal.reward.input.Matrix;
import org.potentia.internal.reward.input.NumberRows;
import org.potentia.model.BadInputException;
import org.potentia.model.Model;

/** The states × k matrix Φ of r = Φw. */
sealed interface Features extends Term {
  /** Reads it, with a row for each of the model's states. */
  Matrix read(Model model);

  /** A NumPy array or a table. */
  record InFile(InputFile file) implements Features {
    public InFile {
      BadInputException.require(
          InputFile.holdsNumbers(file.toString()), file + ": save features as .npy, .csv or .tsv");
    }

    @Override
    public Matrix read(Model model) {
      if (!file.isArray()) {
        return file.read(path -> FeatureSheet.read(path, model));
      }
      NpyReader array = file.read(NpyReader::open);
      Matrix matrix =
          array.shape().size() == 1
              ? new Matrix(
                  array.rowLength(), 1, (state, into) -> array.readColumn(0, (int) state, into))
              : Matrix.of(array);
      return matrix.withRowForEach(model.mdp().stateCount(), file);
    }

    @Override
    public String fingerprint() {
      return Specs.FEATURES + "(" + file.fingerprint() + ")";
    }

    @Override
    public String toString() {
      return SpecText.call(Specs.FEATURES, List.of(file.toString()));
    }
  }

  /** An array that a program gave. */
  record InMemory(NumberRows array) implements Features {
    @Override
    public Matrix read(Model model) {
      return array.matrix().withRowForEach(model.mdp().stateCount(), Specs.FEATURES);
    }

    @Override
    public String fingerprint() {
      return Specs.FEATURES + "(" + array.fingerprint() + ")";
    }

    @Override
    public String toString() {
      return Specs.FEATURES + "(" + array + ")";
    }
  }
}
