package org.potentia.internal.lanes;

/** A {@link LaneArray} would pass the {@link OffHeap} budget. The message gives a remedy. */
public final class NoRoomError extends OutOfMemoryError {
  NoRoomError(String message) {
    super(message);
  }
}
