package org.potentia.internal.format.cassandra;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.potentia.testing.Faults.assertRefused;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.potentia.format.ReaderTest;
import org.potentia.internal.format.Numbers;
import org.potentia.internal.model.Messages;
import org.potentia.model.Mdp;
import org.potentia.model.Model;

class CassandraTest extends ReaderTest {
  private static final String BLIND =
      "states: a b c\nactions: 1\nobservations: 1\n%s\nT: * identity\nO: * uniform\n";

  @Test
  void readsEveryFormOfEntry() {
    Model model =
        read(
            "m.POMDP",
            """
            # Déjà vu. An action named R is no keyword.
            observations: dim lit  actions: L R home
            values: rewards discount : 1
            states: low mid top
            start exclude: low
            T:L identity
            T: L : top 0. .5
               5e-1
            T: R : * uniform
            T: R : low : * 0.0  T: 1 : 0 : 2 : 1
            T: R : top : 0.33333 0.33333 0.33333
            T: home : * reset
            O: * uniform
            O: * : top 0.1 0.9
            O: home
            1 0  1 0  0 1
            O: home : mid : dim 0.25  O: home : mid : lit 0.75
            R: * : * : * : lit -1  R: L : low : top 1 2  R: L : low 1 2 3 4 5 + 6
            """);
    assertEquals(
        """
        low L: low 1
        low R: top 1
        low home: mid 0.5, top 0.5
        mid L: mid 1
        mid R: low 0.333333, mid 0.333333, top 0.333333
        mid home: mid 0.5, top 0.5
        top L: mid 0.5, top 0.5
        top R: low 0.333333, mid 0.333333, top 0.333333
        top home: mid 0.5, top 0.5
        """,
        transitions(model));
    assertEquals("dim 0.5, lit 0.5", seen(model, "L", "mid"));
    assertEquals("dim 0.1, lit 0.9", seen(model, "R", "top"));
    assertEquals("dim 0.25, lit 0.75", seen(model, "home", "mid"));
    assertEquals("lit 1", seen(model, "home", "top"));
    assertEquals(List.of(Messages.REWARDS_IGNORED), model.notes());
  }

  @ParameterizedTest
  @CsvSource({
    "'', 1/3 1/3 1/3",
    "start: uniform, 1/3 1/3 1/3",
    "start: 0, 1 0 0",
    "start: 1, 0 1 0",
    "start: c, 0 0 1",
    "start: 0 1 0, 0 1 0",
    "start: 0.249995 0.249995 0.49999, 1/4 1/4 1/2",
    "start: a c, 1/2 0 1/2",
    "start include: 0 1, 1/2 1/2 0",
    "start exclude: b 2, 1 0 0"
  })
  void readsEveryFormOfStart(String start, String belief) {
    assertArrayEquals(
        Arrays.stream(belief.split(" ")).mapToDouble(Numbers::parse).toArray(),
        pomdp(read("m.pomdp", BLIND.replace("%s", start))).start().orElseThrow(),
        1e-15);
  }

  @Test
  void aFileWithoutObservationsIsAnMdp() {
    Model model = read("m.pomdp", "states: 2 actions: 1 T: 0 0 1 1 0 R: 0 1 2 3 4");
    assertNull(model.pomdp());
    assertEquals("0 0: 1 1\n1 0: 0 1\n", transitions(model));
    assertEquals(List.of(), read("m.mdp", "states: 1 actions: 1 T: 0 identity").notes());
  }

  @Test
  void wildcardsAreNotExpanded() {
    var text = new StringBuilder("states: 100000 actions: 2 T: * uniform T: * : * : * 0\n");
    for (int column = 0; column < 100_000; column++) {
      text.append("T: * : * : ").append(column).append(" 0\n");
    }
    Mdp mdp = read("m.mdp", text + "T: * : * : 7 1").mdp();
    assertEquals(200_000, mdp.transitionCount());
    assertEquals(7, mdp.target(199_999));
  }

  /** The oracle writes every rule into a dense table, as the format's own parser does. */
  @Test
  void laterRulesReplaceEarlierOnesAsInADenseTable() {
    var random = new Random(5);
    double[] start = {0.5, 0, 0.5};
    for (int trial = 0; trial < 2000; trial++) {
      var table = new CassandraTable(2, 3, 3);
      table.resetTo(start);
      double[][][] dense = new double[2][3][3];
      for (int rule = random.nextInt(12); rule > 0; rule--) {
        int action = random.nextInt(-1, 2);
        int row = random.nextInt(-1, 3);
        int column = random.nextInt(CassandraTable.RESET, 3);
        double value = random.nextInt(3) / 2.0;
        table.set(action, row, column, value, rule);
        for (int i = 0; i < 18; i++) {
          int a = i / 9;
          int r = i / 3 % 3;
          int c = i % 3;
          if ((action < 0 || action == a) && (row < 0 || row == r) && (column < 0 || column == c)) {
            dense[a][r][c] =
                switch (column) {
                  case CassandraTable.RESET -> start[c];
                  case CassandraTable.IDENTITY -> r == c ? 1 : 0;
                  default -> value;
                };
          }
        }
      }
      for (int i = 0; i < 6; i++) {
        double[] resolved = new double[3];
        table.forEachEntry(i / 3, i % 3, (column, p) -> resolved[column] += p);
        assertArrayEquals(dense[i / 3][i % 3], resolved, "trial " + trial);
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          T: 0 identity                                    | m.mdp:1: 'states:' or 'actions:'
          states: a a                                      | two states are named 'a'
          states: \u00e9 e\u0301                           | two states are named
          states: 1 2 3                                    | start names with a letter
          states: 2 actions: 1 T: 0 : 0 : 2 1              | there is no state '2'
          states: 2 actions: go T: run identity            | there is no action 'run'
          states: 2 actions: 1 T: 0 1 0 1                  | expected a probability
          states: 2 actions: 1 T: 0 1 0 1 0 0              | but found '0'
          states: 2 actions: 1 T: 0 : 0 1.5 -0.5           | 1.5 is impossible
          states: 2 actions: 1 T: 0 : 0 : 1 1              | state '1', action '0': the probabilities sum to 0
          states: 3 actions: 1 start: 0 1                  | 2 numbers for 3 states
          states: 2 actions: 1 start: 0.5 0.4              | start: the probabilities sum to 0.9
          states: 2 actions: 1 start exclude: 0 1          | no state is left
          states: 1 actions: 1 O: 0 uniform                | no observations
          states: 1 actions: 1 T: 0 1 observations: 2      | move it above
          states: 1 actions: 1 observations: 2 T: 0 1      | no observation is given
          states: 1 actions: 1 observations: 2 T: 0 1 O: 0 0.5 0.4 | sum to 0.9
          states: 1000000000 actions: 2 T: * identity      | 1,000,000,000 states
          states: 3 actions: 99999999999999999999999       | the limit is
          states: 100000 actions: 2 T: * uniform           | 20,000,000,000 transitions
          states: 100000 actions: 1 observations: 100000 T: * identity O: * uniform | with its observations
          """)
  void faultsNameTheirCause(String text, String cause) {
    assertRefused(() -> read("m.mdp", text), cause);
  }

  @Test
  void aRowsFaultGivesTheLineThatLastChangedIt() {
    assertRefused(
        () -> read("m.mdp", "states: 2\ractions: 1\r\nT: * identity\nT: 0 : 1 : 0 0.5\n\n"),
        "m.mdp:4: state '1'");
  }
}
