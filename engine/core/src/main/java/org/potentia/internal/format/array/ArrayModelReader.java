package org.potentia.internal.format.array;

import it.unimi.dsi.fastutil.ints.Int2DoubleOpenHashMap;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.potentia.format.Axes;
import org.potentia.internal.format.array.ArrayLayout.Product;
import org.potentia.model.BadInputException;
import org.potentia.model.Mdp;
import org.potentia.model.MdpBuilder;
import org.potentia.model.Model;

/**
 * Reads an array of transitions, so that memory follows the entries that are not zero. A row of
 * zeros is an action that the state does not have.
 */
public final class ArrayModelReader {
  /** Half precision rounds by up to 2^-11, and a row may have been summed and divided in it too. */
  private static final double HALF_PRECISION_TOLERANCE = 0x1p-9;

  private final StoredArray array;
  private final ArrayLayout layout;
  private final BitSet absent;
  private final MdpBuilder builder;
  private final BitSet present = new BitSet();
  private final Int2DoubleOpenHashMap halfPrecisionSums = new Int2DoubleOpenHashMap();
  private int lastPair = -1;
  private int lastChoice;

  private ArrayModelReader(StoredArray array, ArrayLayout layout, BitSet absent) {
    this.array = array;
    this.layout = layout;
    this.absent = absent;
    builder = Mdp.builder().source(array.source()).numberedStates(layout.states());
  }

  public static Model read(StoredArray array, @Nullable Axes axes) throws IOException {
    return read(array, layout(array, axes), new BitSet());
  }

  /**
   * Leaves out the {@linkplain ArrayLayout#pair pairs} that are absent, whatever their rows hold.
   */
  static Model read(StoredArray array, ArrayLayout layout, BitSet absent) throws IOException {
    return new ArrayModelReader(array, layout, absent).model();
  }

  /** The layout with the axes given, or else the only one that the array allows. */
  static Product layout(StoredArray array, @Nullable Axes axes) throws IOException {
    String found = array.source() + ": the array has shape " + array.shape();
    if (axes != null) {
      return Product.of(array, axes)
          .orElseThrow(
              () ->
                  new BadInputException(
                          found + ", which does not fit --axes " + axes + "; correct one of them")
                      .about("axes"));
    }
    List<Product> layouts =
        Stream.of(Axes.ASS, Axes.SAS).flatMap(each -> Product.of(array, each).stream()).toList();
    if (layouts.isEmpty()) {
      // That shape does not say which of its first two axes is the next state.
      throw new BadInputException(
          Product.of(array, Axes.SSA).isPresent()
              ? found + "; if it is P[state, next state, action], give --axes ssa"
              : found + "; save one of actions x states x states, or of states x actions x states");
    }
    if (layouts.size() > 1 && !readsAlike(array, layouts.getFirst(), layouts.getLast())) {
      throw new BadInputException(
          found
              + (array.shape().size() == 3
                  ? ", and its axes read differently each way; give --axes sas for P[state, action,"
                      + " next state], or --axes ass for P[action, state, next state]"
                  : ", which does not tell the order of its rows; give --axes sas if each state's"
                      + " rows are together, or --axes ass if each action's are"));
    }
    return layouts.getFirst();
  }

  private static boolean readsAlike(StoredArray array, Product one, Product other)
      throws IOException {
    if (one.states() == 1 || one.actions() == 1) {
      return true;
    }
    var none = new BitSet();
    return one.states() == one.actions()
        && read(array, one, none).hash().equals(read(array, other, none).hash());
  }

  private Model model() throws IOException {
    boolean actionsAscend =
        array.isRowMajor() && layout instanceof Product p && p.axes() != Axes.SSA;
    if (!actionsAscend || array.isHalfPrecision()) {
      scan(
          (pair, _, probability) -> {
            if (array.isHalfPrecision()) {
              halfPrecisionSums.addTo(pair, probability);
            }
          });
      // Each state's actions are to be listed by number.
      present.stream().forEach(this::choice);
    }
    builder.shareRead(array::shareScanned);
    scan(this::add);
    Model model = Model.of(builder.build());
    if (!(layout instanceof Product product)) {
      return model;
    }
    model = model.withDetail("axes", product.axes().toString());
    int zeroRows =
        layout.states() * layout.actions() - present.cardinality() - absent.cardinality();
    return zeroRows == 0
        ? model
        : model.withNote(
            "rows of zeros (" + zeroRows + ") are read as actions that their states do not have");
  }

  private void scan(Transitions transitions) throws IOException {
    array.scan(
        (index, probability) -> {
          int pair = layout.pair(index);
          if (!absent.get(pair)) {
            present.set(pair);
            transitions.accept(pair, layout.next(index), probability);
          }
        });
  }

  private void add(int pair, int next, double probability) {
    double sum = halfPrecisionSums.get(pair);
    boolean rounded = Math.abs(sum - 1) <= HALF_PRECISION_TOLERANCE;
    builder.add(choice(pair), next, rounded ? probability / sum : probability);
  }

  private int choice(int pair) {
    if (pair != lastPair) {
      lastPair = pair;
      lastChoice =
          builder.choice(pair / layout.actions(), Integer.toString(pair % layout.actions()));
    }
    return lastChoice;
  }

  private interface Transitions {
    void accept(int pair, int next, double probability);
  }
}
