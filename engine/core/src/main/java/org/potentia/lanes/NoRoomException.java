package org.potentia.lanes;

import org.potentia.model.BadInputException;

/** A {@link LaneArray} does not fit the memory. With fewer threads it might. */
public final class NoRoomException extends BadInputException {
  NoRoomException(String message) {
    super(message);
  }
}
