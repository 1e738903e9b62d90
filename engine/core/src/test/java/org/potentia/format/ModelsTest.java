package org.potentia.format;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;
import org.potentia.model.GridOptions;
import org.potentia.model.Mdp;
import org.potentia.testing.Folders;

class ModelsTest {
  @Test
  void readsTables() {
    Mdp mdp = Models.read(Folders.dataset("garnet-2000.csv").toString()).mdp();
    assertEquals(40_000, mdp.transitionCount());
    assertEquals(1999, mdp.state("s1999"));
  }

  @Test
  void anOpenGridIsItsDrawing() {
    var options = ReadOptions.DEFAULT.withGrid(GridOptions.DEFAULT.withSlip(0.2));
    assertEquals(
        Models.read("grid:64x64", options).hash(),
        Models.read(Folders.dataset("open-64.txt").toString(), options).hash());
  }
}
