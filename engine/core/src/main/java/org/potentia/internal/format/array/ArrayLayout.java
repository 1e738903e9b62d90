package org.potentia.internal.format.array;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.potentia.format.Axes;
import org.potentia.model.BadInputException;

/** Finds the state, action and next state of each entry in an array of transitions. */
sealed interface ArrayLayout {
  int states();

  int actions();

  /** The state and action of the entry at an index of the flattened array, as one number. */
  int pair(long index);

  int next(long index);

  default int pair(long state, long action) {
    return (int) (state * actions() + action);
  }

  /** Every state has a row for every action. */
  record Product(Axes axes, int states, int actions) implements ArrayLayout {
    /** The layout of the array with these axes, if its shape allows them. */
    static Optional<Product> of(StoredArray array, Axes axes) {
      List<Long> shape = array.shape();
      if (shape.size() < 2 || shape.size() > 3 || shape.contains(0L)) {
        return Optional.empty();
      }
      long states = axes == Axes.SSA ? shape.getFirst() : shape.getLast();
      long actions = shape.stream().reduce(1L, Math::multiplyExact) / states / states;
      List<Long> expected =
          switch (axes) {
            case ASS -> List.of(actions, states, states);
            case SAS -> List.of(states, actions, states);
            case SSA -> List.of(states, states, actions);
          };
      if (!shape.equals(expected)
          && (axes == Axes.SSA || !shape.equals(List.of(states * actions, states)))) {
        return Optional.empty();
      }
      checkSize(array, states, actions);
      return Optional.of(new Product(axes, (int) states, (int) actions));
    }

    @Override
    public int pair(long index) {
      long row = index / states;
      return switch (axes) {
        case ASS -> pair(row % states, row / states);
        case SAS -> (int) row;
        case SSA -> pair(row / actions, index % actions);
      };
    }

    @Override
    public int next(long index) {
      return (int) ((axes == Axes.SSA ? index / actions : index) % states);
    }
  }

  /** QuantEcon's state-action pairs: a matrix, with the state and the action of each row. */
  final class Pairs implements ArrayLayout {
    private final int states;
    private final int actions;
    private final int[] pairOfRow;

    Pairs(StoredArray array, int[] stateOfRow, int[] actionOfRow) {
      List<Long> shape = array.shape();
      if (shape.size() != 2
          || shape.contains(0L)
          || shape.getFirst() != stateOfRow.length
          || shape.getFirst() != actionOfRow.length
          || Arrays.stream(stateOfRow).anyMatch(state -> state < 0 || state >= shape.getLast())
          || Arrays.stream(actionOfRow).anyMatch(action -> action < 0)) {
        throw new BadInputException(
            array.source()
                + ": s_indices and a_indices do not fit the shape "
                + shape
                + "; give a state and an action, from 0, for each row of the matrix");
      }
      long actionCount = Arrays.stream(actionOfRow).max().orElseThrow() + 1L;
      checkSize(array, shape.getLast(), actionCount);
      states = shape.getLast().intValue();
      actions = (int) actionCount;
      pairOfRow = new int[stateOfRow.length];
      Arrays.setAll(pairOfRow, row -> pair(stateOfRow[row], actionOfRow[row]));
    }

    long rows() {
      return pairOfRow.length;
    }

    @Override
    public int states() {
      return states;
    }

    @Override
    public int actions() {
      return actions;
    }

    @Override
    public int pair(long index) {
      return pairOfRow[(int) (index / states)];
    }

    @Override
    public int next(long index) {
      return (int) (index % states);
    }
  }

  private static void checkSize(StoredArray array, long states, long actions) {
    if ((double) states * (double) actions > Integer.MAX_VALUE) {
      throw new BadInputException(
          array.source() + ": " + array.shape() + " has too many rows; use a CSV table");
    }
  }
}
