package org.potentia.reward;

import java.util.List;
import org.potentia.internal.format.array.NpyReader;
import org.potentia.internal.model.Limits;
import org.potentia.model.BadInputException;
import org.potentia.model.Model;

/** The states × k matrix Φ of r = Φw. */
sealed interface Features extends Term {
  /** Reads it, with a row for each of the model's states. */
  Matrix read(Model model);

  /** Its rows may hold numbers that are not finite. */
  record Matrix(int columns, ListedSampler.Vectors rows) {
    /** An array, whose rows are in the order of the states. */
    static Matrix of(
        Object source, long height, long width, ListedSampler.Vectors rows, Model model) {
      int states = model.mdp().stateCount();
      BadInputException.require(
          height == states && width > 0 && width <= Limits.MAX_STATES,
          "%s: the array is %s x %s but the model has %s states; %s"
              .formatted(
                  source,
                  height,
                  width,
                  states,
                  width == states ? "transpose it" : "save states x features"));
      return new Matrix((int) width, rows);
    }
  }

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
      ListedSampler.Vectors rows =
          array.shape().size() == 1
              ? (state, into) -> array.readColumn(0, (int) state, into)
              : array::readRow;
      long height = array.shape().getFirst();
      long width = array.shape().size() == 1 ? 1 : array.rowLength();
      return Matrix.of(file, height, width, rows, model);
    }

    @Override
    public String fingerprint() {
      return Specs.FEATURES + "(" + file.fingerprint() + ")";
    }

    @Override
    public String toString() {
      return Specs.call(Specs.FEATURES, List.of(file.toString()));
    }
  }

  /** An array that a program gave. */
  record InMemory(NumberRows array) implements Features {
    @Override
    public Matrix read(Model model) {
      return Matrix.of(Specs.FEATURES, array.height(), array.width(), array::read, model);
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
