package org.potentia.internal.store;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.potentia.model.Grid;

class StoredDrawingTest {
  private static Grid grid(long states) {
    Map<String, Object> json =
        Map.of("states", states, "drawing", List.of("#e\u0301G"), "terminal", "G");
    return new StoredModel(new Members(Path.of("model.json"), json)).grid().orElseThrow();
  }

  @Test
  void aDrawingKeepsTheCellsWithWhichItWasStored() {
    assertEquals(3, grid(2).width());
    // The first release counted the accent as a cell.
    assertEquals(4, grid(3).width());
    assertTrue(grid(3).isTerminal(2));
  }
}
