package org.potentia.internal.belief.bounds;

import org.potentia.internal.lanes.LaneArray;
import org.potentia.internal.lanes.LaneType;

/**
 * A {@link Controller} for each lane of two vectors, or of one if a batch has no more. Each thread
 * needs its own. Values are normalised, and have the controller's rows.
 */
interface ControllerKernel {
  int VECTORS = 2;

  /**
   * Takes one step of the controllers.
   *
   * @param choosing whether each node first takes the action that the values make best there
   */
  void sweep(boolean choosing, LaneArray rewards, LaneArray values, LaneArray next);

  /**
   * Whether in each lane all values have changed by the same amount, to within a span.
   *
   * @param least receives each lane's least change
   */
  boolean changeAlike(LaneArray before, LaneArray after, double span, LaneArray least);

  /** Moves the values on by a multiple of their change since {@code earlier}, within [0, 1]. */
  void extrapolate(LaneArray values, LaneArray earlier, double factor);

  static ControllerKernel of(
      LaneType type, Controller controller, double gamma, LaneArray values, int firstPart) {
    return switch (type) {
      case FLOAT -> new FloatControllerKernel(controller, gamma, values, firstPart);
      case DOUBLE -> new DoubleControllerKernel(controller, gamma, values, firstPart);
      case SCALAR -> new ScalarControllerKernel(controller, gamma, values, firstPart);
    };
  }
}
