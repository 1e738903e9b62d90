package org.potentia.format;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.potentia.testing.Faults.assertRefused;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.potentia.model.GridOptions;
import org.potentia.model.Model;
import org.potentia.testing.Folders;

class ModelsTest extends ReaderTest {
  private static final ReadOptions SLIPPERY =
      ReadOptions.DEFAULT.withGrid(GridOptions.DEFAULT.withSlip(0.2));
  private static final String MAP_HEADER = "type octile\nheight 2\nwidth 3\nmap\n";

  @Test
  void anOpenGridIsItsDrawing() {
    assertEquals(
        Models.read("grid:64x64", SLIPPERY).hash(),
        Models.read(Folders.dataset("open-64.txt").toString(), SLIPPERY).hash());
    assertEquals("(1, 2)", Models.read("GRID:2X3").mdp().stateName(5));
  }

  @Test
  void aDrawingIsTheSameHoweverItWasSaved() {
    String hash = read("g.txt", " #.\n...\n").hash();
    assertEquals(hash, read("g.TXT", "\uFEFF\r\n #.\r\n...\r\n\r\n").hash());
    assertEquals(hash, read("g.txt", " w.\n...").hash());
    assertEquals(hash, read("g.map", MAP_HEADER + "G@.\nS..\n").hash());
    assertEquals(
        hash,
        read("g.map", "Type octile\r\nWIDTH 3\r\nheight 2\r\nmap\r\n.T.\r\n... \r\n\r\n").hash());
  }

  @Test
  void notesWhatMaySurprise() {
    assertTrue(read("g.txt", "#.#  \n#.#\n").notes().getFirst().contains("spaces"));
    String unordered = "state,action,next_state\n1,go,2\n10,go,1\n2,go,10\n";
    assertEquals(List.of("1", "10", "2"), read("m.csv", unordered).mdp().stateNames());
    assertTrue(read("m.csv", unordered).notes().getFirst().contains("10 comes before 2"));
    assertEquals(List.of(), read("m.gv", "digraph { 1 -> 2 -> 10 }").notes());
    var options = ReadOptions.DEFAULT.withGrid(GridOptions.DEFAULT.withTerminal("g"));
    assertEquals(List.of("the grid has no 'g'"), Models.read("grid:2x2", options).notes());
  }

  @Test
  void refusesBadGrids() {
    assertRefused(() -> read("g.txt", "\n"), "g.txt", "no cells");
    assertRefused(() -> read("g.txt", "..\n.\t.\n"), "g.txt:2", "tab");
    assertRefused(() -> read("g.txt", "state\taction\tnext_state\n"), "g.txt:1", ".csv");
    assertRefused(() -> read("g.map", "...\n"), "g.map:1", "type octile");
    assertRefused(() -> read("g.map", "height 2\nwidth 3\n"), "incomplete");
    assertRefused(() -> read("g.map", MAP_HEADER + "...\n"), "1 rows", "height is 2");
    assertRefused(() -> read("g.map", MAP_HEADER + "...\n..\n"), "g.map:6", "width is 3");
    assertRefused(() -> read("g.map", MAP_HEADER + "...\n.#.\n"), "g.map:6", "'#'");
    assertRefused(() -> Models.read("grid:8"), "64x64");
    assertRefused(() -> Models.read("grid:0x8"), "no cells");
    assertRefused(() -> Models.read("grid:99999999999x1"), "limit");
  }

  @Test
  void textMayBeGzipped() throws IOException {
    Path seeds = Folders.ROOT.resolve("engine/core/src/test/resources/org/potentia/format/seeds");
    for (String name :
        List.of(
            "prism.lab",
            "prism.tra",
            "comma.csv",
            "lake.txt",
            "small.map",
            "plain.gv",
            "named.pomdp",
            "chain.drn")) {
      Path zipped = folder.resolve(name + ".gz");
      try (var out = new GZIPOutputStream(Files.newOutputStream(zipped))) {
        Files.copy(seeds.resolve(name), out);
      }
      if (!name.endsWith(".lab")) {
        Model plain = Models.read(seeds.resolve(name).toString());
        assertEquals(plain.hash(), Models.read(zipped.toString()).hash());
        assertEquals(plain.labels(), Models.read(zipped.toString()).labels());
        byte[] bytes = Files.readAllBytes(zipped);
        Files.write(zipped, Arrays.copyOf(bytes, bytes.length - 12));
        assertRefused(() -> Models.read(zipped.toString()), name, "cut short");
      }
    }
    assertRefused(() -> read("m.npy.gz", ""), "only text");
  }

  @Test
  void stormsFirstLineIsOptional() {
    for (String lines :
        List.of(
            "dtmc\n0 0 0.5\n0 1 0.5\n1 0 1\n",
            "mdp\n0 0 1 1\n0 1 0 1\n1 0 0 1\n",
            "mdp\n0 0 1 1 go\n")) {
      assertEquals(
          read("m.tra", lines).hash(), read("m.tra", lines.substring(lines.indexOf('0'))).hash());
    }
  }

  @Test
  void refusesBadSources() throws IOException {
    assertRefused(() -> Models.read("absent.csv"), "absent.csv: no such file");
    assertRefused(() -> Models.read("absent.npz"), "absent.npz: no such file");
    assertRefused(() -> read("m.xlsx", ""), "unknown format");
    assertRefused(() -> read("m.pexp", ""), "-exportmodel out.tra");
    assertRefused(() -> read("m.umb", ""), "--exportbuild out.drn");
    Path notAFile = Files.createDirectory(folder.resolve("folder.txt"));
    assertRefused(() -> Models.read(notAFile.toString()), "folder.txt", "cannot be read");
    assertRefused(
        () -> Models.read(Folders.dataset("fig1.csv").toString(), SLIPPERY), "not a grid");
  }
}
