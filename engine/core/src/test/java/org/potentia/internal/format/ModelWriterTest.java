package org.potentia.internal.format;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.potentia.testing.Faults.assertRefused;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.potentia.format.Models;
import org.potentia.internal.generate.RandomMdps;
import org.potentia.internal.store.SafeFiles;
import org.potentia.model.Grid;
import org.potentia.model.GridOptions;
import org.potentia.model.Mdp;
import org.potentia.model.MdpBuilder;
import org.potentia.model.Model;
import org.potentia.testing.Rows;

class ModelWriterTest {
  private static final List<String> AWKWARD_NAMES =
      List.of(
          "=1+1",
          "'=1+1",
          "@x",
          "-1",
          "'-1",
          "-x",
          "a,b;c",
          "say \"hi\"",
          "two\nlines",
          "back\\",
          "\\\\",
          "\\n",
          "[x]",
          "x__y",
          "<b>",
          "状態★",
          "# not a comment",
          "state");

  @TempDir Path folder;

  private Mdp roundTrip(Mdp mdp, String name) throws IOException {
    Path file = folder.resolve(name);
    SafeFiles.write(
        file, SafeFiles.text(out -> new ModelWriter(mdp).write(ModelWriter.Format.of(file), out)));
    return Models.read(file.toString()).mdp();
  }

  private static Mdp ring(List<String> names) {
    MdpBuilder builder = Mdp.builder();
    for (int i = 0; i < names.size(); i++) {
      builder.add(names.get(i), names.get(i), names.get((i + 1) % names.size()), 1);
    }
    return builder.build();
  }

  @ParameterizedTest
  @ValueSource(strings = {"m.csv", "m.gv"})
  void modelsReadBackTheSame(String file) throws IOException {
    Mdp grid =
        Model.of(Grid.open(3, 4, GridOptions.DEFAULT.withSlip(0.7).withDiagonal(true))).mdp();
    Mdp idleFirst = Mdp.builder().add("a", "x", "b", 1).add("c", "y", "a", 1).build();
    for (Mdp mdp : List.of(grid, idleFirst, RandomMdps.garnet(40, 3, 9, 1), ring(AWKWARD_NAMES))) {
      Mdp copy = roundTrip(mdp, file);
      assertEquals(Rows.of(mdp), Rows.of(copy));
      assertEquals(Model.of(mdp).hash(), Model.of(copy).hash());
    }
  }

  @Test
  void formulasAreWrittenAsText() throws IOException {
    roundTrip(ring(List.of("=A1", "-1")), "m.csv");
    assertTrue(Files.readString(folder.resolve("m.csv")).contains("\n'=A1,'=A1,-1,1.0\n"));
  }

  @Test
  void choicesWithOneNameStayApart() throws IOException {
    MdpBuilder builder = Mdp.builder().numberedStates(1);
    List.of("go", "go", "go#2").forEach(name -> builder.add(builder.newChoice(0, name), 0, 1));
    assertEquals(
        List.of("0 go {0=1.0}", "0 go#3 {0=1.0}", "0 go#2 {0=1.0}"),
        Rows.of(roundTrip(builder.build(), "m.csv")));
  }

  @Test
  void aNameThatWouldChangeIsRefusedAndLosesNothing() throws IOException {
    Path earlier = Files.writeString(folder.resolve("m.csv"), "earlier");
    assertRefused(() -> roundTrip(ring(List.of("a", " a")), "m.csv"), "spaces");
    assertRefused(() -> roundTrip(ring(List.of("a]__[b")), "m.gv"), "a]__[b");
    assertRefused(() -> roundTrip(ring(List.of("a\\\" -> b")), "m.gv"), "Graphviz node");
    assertEquals("earlier", Files.readString(earlier));
    try (Stream<Path> files = Files.list(folder)) {
      assertEquals(List.of(earlier), files.toList());
    }
  }
}
