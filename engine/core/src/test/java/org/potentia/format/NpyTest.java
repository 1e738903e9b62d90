package org.potentia.format;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.potentia.testing.Faults.assertRefused;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.potentia.internal.format.array.NpyHeader;
import org.potentia.internal.format.array.NpyReader;
import org.potentia.testing.Folders;
import org.potentia.testing.NpyFiles;
import org.potentia.testing.Rows;

/** The files under {@code arrays} were written by NumPy. */
class NpyTest {
  @TempDir Path folder;

  private static Path array(String name) {
    return Folders.ROOT.resolve(
        "engine/core/src/test/resources/org/potentia/format/arrays/" + name);
  }

  @ParameterizedTest
  @ValueSource(strings = {"f8", "f4-big", "f2", "i8", "i2-big", "u1", "fortran", "version2"})
  void readsEveryLayout(String layout) {
    NpyReader reader = NpyReader.open(array("matrix-" + layout + ".npy"));
    assertEquals(List.of(2L, 3L), reader.shape());
    double[] row = new double[3];
    reader.readRow(1, row);
    assertArrayEquals(new double[] {3, 4, 200}, row);
    reader.readRow(0, row);
    assertArrayEquals(new double[] {0, 1, 2}, row);
    double[] column = new double[2];
    reader.readColumn(0, 2, column);
    assertArrayEquals(new double[] {2, 200}, column);
  }

  @Test
  void writesWhatNumPyWrites() throws IOException {
    Path file = folder.resolve("out.npy");
    NpyFiles.write(file, new double[] {0, 1, 2, 3, 4, 200}, 2, 3);
    assertArrayEquals(Files.readAllBytes(array("matrix-f8.npy")), Files.readAllBytes(file));
  }

  @Test
  void refusesOtherContent() {
    assertRefused(() -> NpyReader.open(array("complex.npy")), "complex.npy", "real numbers");
    assertRefused(() -> NpyReader.open(array("model.npy")), "[2, 3, 3]");
    assertRefused(() -> NpyReader.open(array("make.py")), "not a NumPy array");
  }

  @Test
  void refusesEveryTruncation() throws IOException {
    byte[] whole = Files.readAllBytes(array("matrix-f8.npy"));
    for (int length = 0; length < whole.length; length++) {
      Path cut = Files.write(folder.resolve("cut.npy"), Arrays.copyOf(whole, length));
      assertRefused(() -> NpyReader.open(cut), "cut.npy");
    }
  }

  private static List<String> rows(String name, Axes axes) {
    return Rows.of(Models.read(array(name).toString(), ReadOptions.DEFAULT.withAxes(axes)).mdp());
  }

  @ParameterizedTest
  @CsvSource({
    "model.npy,",
    "model.npy, ASS",
    "model-fortran.npy,",
    "model.npz,",
    "model-with-rewards.npz,",
    "model-states-first.npy,",
    "model-actions-last.npy, SSA",
    "model-rows.npy, ASS",
    "sparse-csr.npz, ASS",
    "sparse-csc.npz, ASS",
    "sparse-coo.npz, ASS",
    "sparse-dia.npz, ASS",
    "sparse-bsr.npz, ASS",
    "sparse-states-first.npz, SAS",
    "sparse-three-axes.npz,",
    "quantecon.npz,",
    "quantecon-pairs.npz,"
  })
  void readsAModel(String name, Axes axes) {
    assertEquals(
        List.of("0 0 {0=0.5, 1=0.5}", "0 1 {1=0.25, 2=0.75}", "1 0 {2=1.0}", "2 stay {2=1.0}"),
        rows(name, axes));
  }

  @Test
  void aCubeNeedsItsAxesUnlessTheyDoNotMatter() {
    assertRefused(() -> rows("cube.npy", null), "--axes sas", "--axes ass");
    assertEquals("0 1 {1=1.0}", rows("cube.npy", Axes.SAS).get(1));
    assertEquals("0 1 {0=1.0}", rows("cube.npy", Axes.ASS).get(1));
    assertEquals(rows("cube-symmetric.npy", Axes.SAS), rows("cube-symmetric.npy", null));
  }

  @Test
  void halfPrecisionMayMissOneByItsRoundingAlone() {
    assertEquals(
        1.0 / 3, Models.read(array("thirds-f2.npy").toString()).mdp().probability(0), 1e-15);
    assertRefused(() -> rows("short-f2.npy", null), "sum to 0.99");
  }

  @Test
  void refusesAModelThatIsUnclear() throws IOException {
    assertRefused(() -> rows("model-actions-last.npy", null), "--axes ssa");
    assertRefused(() -> rows("sparse-csr.npz", null), "order of its rows");
    assertRefused(() -> rows("model.npy", Axes.SAS), "does not fit --axes sas");
    assertRefused(
        () -> Models.read("grid:2x2", ReadOptions.DEFAULT.withAxes(Axes.SAS)), "not an array");
    assertRefused(() -> Models.read(array("model-ambiguous.npz").toString()), "'one', 'other'");
    Path renamed = Files.copy(array("model.npy"), folder.resolve("m.npz"));
    assertRefused(() -> Models.read(renamed.toString()), "numpy.savez");
    Path empty = Files.write(folder.resolve("m.npy"), NpyHeader.ofDoubles(2, 9000, 9000));
    assertRefused(() -> Models.read(empty.toString()), "too short");
  }
}
