package org.potentia.format;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.potentia.testing.Faults.assertRefused;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.potentia.model.Mdp;
import org.potentia.testing.Folders;

class GraphvizTest extends ReaderTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "digraph { ★ -> a; ★ -> b; a -> b }",
        "\uFEFFstrict DiGraph \"x\" {\r\n\"★\";\r\n\"★\"->a->b [color=red, style=bold]\r\n★->b\r\n}",
        "digraph{rankdir=LR node[shape=box] ★->{a b} /* a->★ */ a->b // b->a\n# b->★\n}",
        "digraph { ★; subgraph s { a; b }; ★ -> subgraph s {}; a:out:n -> <b> [label=<<i>x</i>>] }",
        "digraph { ★ -> a, b; ★ -> a [weight=1]; \"\" + \"a\" -> \"\\\nb\" }"
      })
  void everyWayToWriteAPlainGraphGivesOneModel(String text) {
    assertEquals("★ a: a 1\n★ b: b 1\na b: b 1\nb stay: b 1\n", transitions(read("m.gv", text)));
  }

  @Test
  void namesKeepTheirTextAndOrder() {
    Mdp mdp = read("m.DOT", "digraph { \"[0, 1]\"; \"edge\"; -1.5; \"a\\\"b\\\\\" }").mdp();
    assertEquals(List.of("[0, 1]", "edge", "-1.5", "a\"b\\\\"), mdp.stateNames());
  }

  @Test
  void weightedEdgesAreProbabilities() {
    String text =
        """
        digraph {
          "[s]"; "[go]__[s]"; "[u]__[go]__[s]"; "[t]"; "[u]"
          "[go]__[s]" -> "[u]__[go]__[s]" [weight=2.5e-1]
          "[s]" -> "[go]__[s]"
          { edge [weight="3/8"]; "[go]__[s]" -> "[t]__[go]__[s]"; "[go]__[s]" -> "[t]__[go]__[s]" }
          "[t]" -> "[back]__[t]" -> "[s]__[back]__[t]"
        }
        """;
    assertEquals(
        "s go: t 0.75, u 0.25\nt back: s 1\nu stay: u 1\n", transitions(read("m.gv", text)));
    // In a strict graph the repeated edge is one edge.
    assertRefused(() -> read("m.gv", "strict " + text), "sum to 0.625");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          graph { a -- b }                                   | undirected
          digraph { a -> b [weight=0.5] }                    | its weight may be meant
          digraph { a -> b                                   | expected '}'
          digraph { a -> "b }                                | never closed
          digraph { a -> b } digraph { c }                   | one graph
          digraph { }                                        | no states
          digraph { "[s]" -> "[a]__[t]" }                    | write each edge as
          digraph { "[s]" -> "[a]__[s]" [weight=1] }         | a policy
          digraph { "[a]__[s]" -> "[s]__[a]__[s]" }          | no edge leads
          digraph { "[a]__[s]" -> "[s]__[a]__[s]" [weight=-1] } | impossible
          """)
  void faultsNameTheirCause(String text, String cause) {
    assertRefused(() -> read("m.gv", text), cause);
  }

  @Test
  void deepNestingIsRefusedWithItsLine() {
    assertRefused(() -> read("m.gv", "digraph\n" + "{".repeat(100_000)), "m.gv:2: subgraphs nest");
  }

  @Test
  void edgesBetweenSubgraphsAreCountedBeforeTheyAreMade() {
    String nodes = IntStream.range(0, 30_000).mapToObj(i -> "n" + i).collect(joining(" "));
    assertRefused(
        () -> read("m.gv", "digraph { subgraph s {" + nodes + "} -> subgraph s {} }"),
        "900,000,000 transitions");
  }

  @Test
  void aNoteSaysThatLabelsAreNotRead() {
    assertEquals(1, read("m.gv", "digraph { a -> b [label=\"door 2\"] }").notes().size());
    assertEquals(List.of(), read("m.gv", "digraph { a [label=A]; a -> b }").notes());
  }

  @ParameterizedTest
  @ValueSource(strings = {"0.5", "0,5", "go: 1/2", "p=.3", "go (30%)", "go, 0.3", "go\\n0.3"})
  void aProbabilityInALabelIsNotTakenForASureMove(String label) {
    assertRefused(
        () -> read("m.gv", "digraph { a -> b [label=\"" + label + "\"] }"), "for chance, write");
  }

  @Test
  void aPolicyKeepsItsZeros() {
    String text =
        "digraph { \"[s]\" -> \"[a]__[s]\" [weight=0]; \"[s]\" -> \"[b]__[s]\" [weight=\"%s\"] }";
    assertEquals(
        Map.of("s", Map.of("a", 0.0, "b", 1.0)),
        GraphvizPolicy.read(write("p.gv", text.replace("%s", "0.99999"))));
    assertRefused(
        () -> GraphvizPolicy.read(write("p.gv", text.replace("%s", "0.5"))),
        "state 's': the probabilities sum to 0.5");
    assertRefused(
        () -> GraphvizPolicy.read(write("p.gv", "digraph { a -> b }")), "not an edge of a policy");
  }

  @ParameterizedTest
  @CsvSource({
    "joint_3x3_gridworld, 81",
    "joint_7x7_gridworld_maze, 961",
    "joint_7x7_gridworld_maze_no_overlaps, 930"
  })
  void powerplaysJointModelsAndPoliciesHaveTheSameStates(String name, int states) {
    Mdp mdp = Models.read(Folders.outside("powerplay/mdps/" + name + ".gv").toString()).mdp();
    var policy =
        GraphvizPolicy.read(
            Folders.outside("powerplay/policies/" + name + "_agent_A_uniform_random.gv"));
    assertEquals(states, mdp.stateCount());
    assertEquals(Set.copyOf(mdp.stateNames()), policy.keySet());
  }
}
