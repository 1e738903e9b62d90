package org.potentia.theory;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.potentia.Power;
import org.potentia.estimate.Monitor;
import org.potentia.estimate.Settings;
import org.potentia.model.BadInputException;

class QueryTest {
  private static final List<Settings> FEW = List.of(Settings.DEFAULT.withSamples(100));
  private static final Query STAR = Query.at("star");

  private final Power power = Power.of(Examples.model("fig1").withNote("as read"));

  @Test
  void aModelsOptionsAreListedOnceForAllItsQueries() {
    assertSame(power.options(STAR), power.withThreads(1).options(STAR.withFold(2)));
  }

  @Test
  void theMonitorHearsTheCommandsNotes() {
    List<String> notes = new ArrayList<>();
    Monitor listener =
        new Monitor() {
          @Override
          public void note(String text) {
            notes.add(text);
          }
        };
    power.withMonitor(listener).compare(STAR.withAvoid("empty"), FEW);
    assertEquals("as read", notes.getFirst());
    assertTrue(notes.getLast().startsWith("--avoid measures"), notes.toString());
  }

  @Test
  void aComparisonNeedsAnotherSide() {
    assertThrows(BadInputException.class, () -> power.compare(STAR, FEW));
  }
}
