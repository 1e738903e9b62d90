package org.potentia.testing;

import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.function.Executable;
import org.potentia.model.BadInputException;

/** Assertions about bad input. */
public final class Faults {
  private Faults() {}

  /** The action is refused as bad input, with a message that holds all of the parts. */
  public static void assertRefused(Executable action, String... parts) {
    String message = assertThrows(BadInputException.class, action).getMessage();
    for (String part : parts) {
      assertTrue(message.contains(part), "no '" + part + "' in: " + message);
    }
  }
}
