package org.potentia.model;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ModelTest {
  private static String hash(String state, String action, String next, double probability) {
    return Model.of(
            Mdp.builder()
                .add(state, action, next, probability)
                .add(state, action, state, 1 - probability)
                .build())
        .hash();
  }

  @Test
  void theHashTellsEveryChange() {
    assertEquals(hash("a", "go", "bc", 0.5), hash("a", "go", "bc", 0.5));
    assertEquals(
        5,
        Stream.of(
                hash("a", "go", "bc", 0.5),
                hash("ab", "go", "c", 0.5),
                hash("a", "run", "bc", 0.5),
                hash("a", "go", "bd", 0.5),
                hash("a", "go", "bc", Math.nextUp(0.5)))
            .distinct()
            .count());
  }

  @Test
  void survivesSerialization() throws IOException, ClassNotFoundException {
    var options = GridOptions.DEFAULT.withSlip(0.2).withBias(Map.of(Move.UP, 0.1));
    Model model = Model.of(Grid.open(3, 4, options)).withNote("seen").withDetail("kind", "open");
    var bytes = new ByteArrayOutputStream();
    try (var out = new ObjectOutputStream(bytes)) {
      out.writeObject(model);
    }
    var copy =
        (Model) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
    assertEquals(model.hash(), copy.hash());
    assertEquals(options, copy.grid().options());
    assertEquals(List.of("seen"), copy.notes());
    assertEquals(6, copy.mdp().state("(1, 2)"));
  }
}
