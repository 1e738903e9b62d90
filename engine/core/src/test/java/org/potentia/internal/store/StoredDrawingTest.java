package org.potentia.internal.store;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.potentia.format.Models;
import org.potentia.internal.model.WorldDrawing;
import org.potentia.model.Grid;
import org.potentia.model.Model;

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

  @Test
  void aWorldIsStoredWithItsLegendAndVariables(@TempDir Path folder) throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("a.world"), "A,B,\n\nA = agent\n, = vase, end(1/4)\nB = button(,)\n");
    Model model = Models.read(file.toString());
    Path json = folder.resolve("model.json");
    SafeFiles.write(json, SafeFiles.json(StoredModel.toJson("a.world", model)));
    var stored = new StoredModel(Members.read(json));
    assertEquals(WorldDrawing.of(model), stored.world());
    assertEquals(
        List.of("agent", "vase1", "end1", "button", "vase2", "end2"),
        stored.world().orElseThrow().things().stream().map(WorldDrawing.Drawn::name).toList());
    assertEquals(List.of("no", ","), stored.variables().get("ended"));
  }
}
