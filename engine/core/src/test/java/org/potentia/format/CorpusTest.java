package org.potentia.format;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.potentia.model.Mdp;
import org.potentia.model.Model;
import org.potentia.model.Pomdp;
import org.potentia.testing.Folders;

/** Published models open with the sizes that were counted for them independently. */
class CorpusTest {
  @TestFactory
  Stream<DynamicTest> everyFileHasItsExpectedCounts() throws IOException {
    Path expected = Folders.outside("corpus/expected.csv");
    List<String[]> rows =
        Files.readAllLines(expected).stream().skip(1).map(row -> row.split(",")).toList();
    assertFalse(rows.isEmpty());
    return rows.stream()
        .map(row -> dynamicTest(row[0], () -> check(expected.resolveSibling(row[0]), row)));
  }

  /** A grid's row stops after its states. */
  private static void check(Path file, String[] row) {
    Model model = Models.read(file.toString());
    Mdp mdp = model.mdp();
    Pomdp pomdp = model.pomdp();
    int observations = pomdp == null ? 0 : pomdp.observationCount();
    List<Integer> counts =
        List.of(mdp.stateCount(), mdp.mostChoices(), observations, mdp.givenTransitionCount());
    assertEquals(
        Stream.of(row).skip(1).map(Integer::valueOf).toList(), counts.subList(0, row.length - 1));
  }
}
