package org.potentia.internal.format.array;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.function.LongToIntFunction;
import java.util.regex.Pattern;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;
import org.potentia.format.Axes;
import org.potentia.internal.format.array.ArrayLayout.Product;
import org.potentia.internal.model.Messages;
import org.potentia.model.BadInputException;
import org.potentia.model.Model;

/**
 * Finds the model in an {@code .npz} archive: NumPy's, SciPy's, or one that holds QuantEcon's
 * arrays.
 */
public final class NpzReader {
  private static final Pattern USUAL_NAME = Pattern.compile("(?i)p|t|trans.*");
  private static final String REWARDS = "R";
  private static final String QUANTECON = "Q";

  private final NpzArchive archive;
  private final @Nullable Axes axes;

  private NpzReader(NpzArchive archive, @Nullable Axes axes) {
    this.archive = archive;
    this.axes = axes;
  }

  public static Model read(Path file, @Nullable Axes axes) throws IOException {
    try (var zip = new ZipFile(file.toFile())) {
      return new NpzReader(new NpzArchive(zip), axes).model();
    } catch (ZipException e) {
      throw new BadInputException(
          file + ": this is not a sound .npz archive; write it with numpy.savez", e);
    }
  }

  private Model model() throws IOException {
    boolean sparse = SparseArray.isIn(archive);
    String name = sparse ? "sparse" : transitionsName();
    StoredArray array = sparse ? new SparseArray(archive) : archive.array(name);
    ArrayLayout layout = layout(array, name);
    BitSet absent = absentPairs(layout);
    Model model = ArrayModelReader.read(array, layout, absent).withDetail("array", name);
    if (!absent.isEmpty()) {
      model =
          model.withNote(
              "actions with R = -inf ("
                  + absent.cardinality()
                  + ") are left out; R's other rewards do not enter POWER");
    }
    var others = new ArrayList<>(archive.unused());
    others.removeIf(other -> sparse && SparseArray.DESCRIPTION.contains(other));
    return others.isEmpty()
        ? model
        : model.withNote("these arrays do not enter POWER: " + Messages.some(others));
  }

  /** The only array; or else the only one with three fitting axes; or else of a usual name. */
  private String transitionsName() throws IOException {
    List<String> names = archive.unused();
    var fitting = new ArrayList<String>();
    var matrices = new ArrayList<String>();
    for (String name : names) {
      List<Long> shape = archive.shape(name);
      if (shape.size() == 3 && Set.copyOf(shape).size() < 3 && !name.equals(REWARDS)) {
        fitting.add(name);
      } else if (shape.size() == 2) {
        matrices.add(name);
      }
    }
    if (names.size() == 1 || fitting.size() == 1) {
      return names.size() == 1 ? names.getFirst() : fitting.getFirst();
    }
    List<String> candidates = fitting.isEmpty() ? matrices : fitting;
    List<String> usual = candidates.stream().filter(USUAL_NAME.asMatchPredicate()).toList();
    if (usual.size() == 1) {
      return usual.getFirst();
    }
    if (usual.isEmpty() && candidates.contains(QUANTECON)) {
      return QUANTECON;
    }
    throw new BadInputException(
        archive.source()
            + ": cannot tell the transitions among "
            + Messages.some(names)
            + "; save them as P, with numpy.savez(file, P=P)");
  }

  private ArrayLayout layout(StoredArray array, String name) throws IOException {
    if (array.shape().size() == 2 && (archive.has("s_indices") || archive.has("a_indices"))) {
      return new ArrayLayout.Pairs(
          array, archive.array("s_indices").toInts(), archive.array("a_indices").toInts());
    }
    boolean quantEcon =
        name.equals(QUANTECON)
            && archive.has(REWARDS)
            && array.shape().size() == 3
            && Product.of(array, Axes.SAS).isPresent();
    return ArrayModelReader.layout(array, axes == null && quantEcon ? Axes.SAS : axes);
  }

  /** The pairs of a state and an action whose reward is minus infinity. */
  private BitSet absentPairs(ArrayLayout layout) throws IOException {
    var absent = new BitSet();
    List<Long> shape = archive.shape(REWARDS);
    if (shape.isEmpty() || shape.size() > 2) {
      return absent;
    }
    var indices = new LongArrayList();
    var rewards = new NpyArray(archive.source(), () -> archive.open(REWARDS));
    rewards.scan(
        (index, reward) -> {
          if (reward == Double.NEGATIVE_INFINITY) {
            indices.add(index);
          }
        });
    if (!indices.isEmpty()) {
      LongToIntFunction pair = pairOfReward(layout, archive.array(REWARDS).shape());
      indices.forEach(index -> absent.set(pair.applyAsInt(index)));
    }
    return absent;
  }

  private LongToIntFunction pairOfReward(ArrayLayout layout, List<Long> shape) {
    long states = layout.states();
    long actions = layout.actions();
    if (layout instanceof ArrayLayout.Pairs pairs && shape.equals(List.of(pairs.rows()))) {
      return row -> layout.pair(row * states);
    }
    // Beside transitions with actions first, a square R could lie either way.
    boolean statesFirst = layout instanceof Product product && product.axes() == Axes.SAS;
    if (shape.equals(List.of(states, actions)) && (states != actions || statesFirst)) {
      return index -> (int) index;
    }
    if (shape.equals(List.of(actions, states)) && states != actions) {
      return index -> layout.pair(index % states, index / states);
    }
    throw new BadInputException(
        archive.source()
            + ": R holds -inf, but its shape "
            + shape
            + " does not tell for which actions; save R[state, action] with Q[state, action, next"
            + " state]");
  }
}
