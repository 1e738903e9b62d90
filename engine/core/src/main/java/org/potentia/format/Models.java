package org.potentia.format;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.DoubleBuffer;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.format.Numbers;
import org.potentia.internal.format.TextFiles;
import org.potentia.internal.format.array.ArrayModelReader;
import org.potentia.internal.format.array.BufferArray;
import org.potentia.internal.format.array.NpyArray;
import org.potentia.internal.format.array.NpzReader;
import org.potentia.internal.format.array.SparseArray;
import org.potentia.internal.format.array.StoredArray;
import org.potentia.internal.format.cassandra.CassandraReader;
import org.potentia.internal.format.csv.CsvModelReader;
import org.potentia.internal.format.csv.ObservationsReader;
import org.potentia.internal.format.graphviz.GraphvizReader;
import org.potentia.internal.format.grid.GridReader;
import org.potentia.internal.format.prism.DrnReader;
import org.potentia.internal.format.prism.TraReader;
import org.potentia.internal.format.world.WorldReader;
import org.potentia.internal.model.Limits;
import org.potentia.internal.model.Phase;
import org.potentia.internal.model.Spelling;
import org.potentia.model.BadInputException;
import org.potentia.model.GridOptions;
import org.potentia.model.Model;

/** The one door to every reader. */
public final class Models {
  private static final String EXTENSIONS =
      ".csv, .tsv, .txt, .map, .world, .npy, .npz, .gv, .dot, .pomdp, .mdp, .tra, .drn";

  private static final Set<String> ARRAYS = Set.of("npy", "npz");

  /** Enough for the worst case: short rows that each name a new state. */
  private static final double MEMORY_PER_FILE_BYTE = 20;

  private Models() {}

  /** Reads a model with the default options. */
  public static Model read(String source) {
    return read(source, ReadOptions.DEFAULT);
  }

  /**
   * Reads a model.
   *
   * @param source a file, whose extension gives its format, or {@code grid:HxW}
   * @throws BadInputException if it cannot be read or used
   */
  public static Model read(String source, ReadOptions options) {
    try (var _ = Phase.begin("reading " + source)) {
      return readWhole(source, options);
    } catch (OutOfMemoryError _) {
      // Readers refuse what they can foresee. Very long names, for one, they cannot.
      double heap = (double) Runtime.getRuntime().maxMemory();
      double guess = MEMORY_PER_FILE_BYTE * (double) new File(source).length();
      throw Limits.pastHeap(Math.max(guess, 1.5 * heap)).at(source);
    }
  }

  /**
   * Makes a model from a dense array of probabilities, as {@link #read} does from a {@code .npy}
   * file. States and actions are named by number, and a row of zeros is an action that its state
   * does not have.
   *
   * @param probabilities from the buffer's position to its limit, the last axis varying fastest;
   *     the buffer is neither moved nor kept
   * @param axes their order; null to tell it from the array
   * @throws BadInputException if the array cannot be used
   */
  public static Model ofArray(DoubleBuffer probabilities, int[] shape, @Nullable Axes axes) {
    return of(new BufferArray(probabilities, shape), axes);
  }

  /**
   * Like {@link #ofArray}, for a matrix in compressed sparse rows, with a row for each state and
   * action. The arrays are SciPy's {@code indptr}, {@code indices} and {@code data}.
   *
   * @param rowStarts where each row starts in the other two arrays, and then their length
   * @param axes {@link Axes#SAS} if each state's rows are together, and {@link Axes#ASS} if each
   *     action's are
   */
  public static Model ofSparseRows(
      int states, int[] rowStarts, int[] nextStates, double[] probabilities, @Nullable Axes axes) {
    return of(new SparseArray(states, rowStarts, nextStates, probabilities), axes);
  }

  private static Model of(StoredArray array, @Nullable Axes axes) {
    return Uncheck.get(() -> ArrayModelReader.read(array, axes));
  }

  private static Model readWhole(String source, ReadOptions options) {
    if (options.axes() != null && !ARRAYS.contains(format(source))) {
      throw new BadInputException(source + ": this is not an array, so leave out --axes")
          .about("axes");
    }
    Model model = isFile(source) ? readFile(source, options) : GridReader.open(source, options);
    if (model.grid() == null
        && !format(source).equals("world")
        && !options.grid().equals(GridOptions.DEFAULT)) {
      throw new BadInputException(
              source + ": this is not a grid, so leave out grid options such as --slip and --wrap")
          .about("slip", "wrap");
    }
    return options.observations() == null ? model : observed(model, options.observations());
  }

  private static Model observed(Model model, String observations) {
    if (model.pomdp() != null) {
      throw new BadInputException(
              observations + ": the model has observations already; leave out --observations")
          .about("observations");
    }
    return model.withPomdp(ObservationsReader.read(path(observations), model.mdp()));
  }

  /** Whether the source is a file's path, as opposed to {@code grid:HxW}. */
  public static boolean isFile(String source) {
    return !source.regionMatches(true, 0, GridReader.PREFIX, 0, GridReader.PREFIX.length());
  }

  private static Model readFile(String source, ReadOptions options) {
    try {
      Path file = path(source);
      return switch (format(source)) {
        case "csv", "tsv" -> noteOrder(CsvModelReader.read(file));
        case "txt" -> GridReader.drawn(file, options);
        case "map" -> GridReader.movingAi(file, options);
        case "world" -> WorldReader.read(file, options.grid());
        case "npy" ->
            ArrayModelReader.read(
                new NpyArray(source, () -> Files.newInputStream(file)), options.axes());
        case "npz" -> NpzReader.read(file, options.axes());
        case "gv", "dot" -> noteOrder(GraphvizReader.read(file));
        case "pomdp", "mdp" -> CassandraReader.read(file);
        case "tra" -> TraReader.read(file);
        case "drn" -> DrnReader.read(file);
        case "pexp", "umb", "prism", "pm", "nm", "jani" ->
            throw new BadInputException(
                source
                    + ": this format is not read; export a .tra file (prism MODEL -exportmodel"
                    + " out.tra,sta,lab) or a .drn file (storm --prism MODEL --exportbuild out.drn)");
        default ->
            throw new BadInputException(
                source + ": unknown format; give grid:HxW, or a file ending in " + EXTENSIONS);
      };
    } catch (IOException | UncheckedIOException e) {
      throw TextFiles.unreadable(source, e);
    }
  }

  private static String format(String file) {
    String format = extension(TextFiles.unzippedName(file));
    if (ARRAYS.contains(format) && TextFiles.isGzipped(file)) {
      throw new BadInputException(
          file + ": only text may be gzipped; unzip it, or use numpy.savez_compressed");
    }
    return format;
  }

  /**
   * A file's order is kept, but whoever lists rewards by position may expect that of the numbers.
   */
  private static Model noteOrder(Model model) {
    List<String> names = model.mdp().stateNames();
    int descent = 0;
    long previous = -1;
    for (int state = 0; state < names.size(); state++) {
      long number = Numbers.whole(Spelling.asWhole(names.get(state)));
      if (number < 0) {
        return model;
      }
      descent = descent == 0 && number < previous ? state : descent;
      previous = number;
    }
    return descent == 0
        ? model
        : model.withNote(
            ("states keep the file's order, in which %s comes before %s; results, and rewards"
                    + " without a header, are in that order")
                .formatted(names.get(descent - 1), names.get(descent)));
  }

  private static Path path(String file) {
    try {
      return Path.of(file);
    } catch (InvalidPathException e) {
      throw new BadInputException(file + ": not a usable file name (" + e.getReason() + ")", e);
    }
  }

  /** What follows the last dot, in lower case. */
  public static String extension(String file) {
    return file.substring(file.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT);
  }
}
