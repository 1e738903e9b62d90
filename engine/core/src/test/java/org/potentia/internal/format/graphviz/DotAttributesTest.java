package org.potentia.internal.format.graphviz;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.potentia.testing.Faults.assertRefused;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.potentia.format.ReaderTest;
import org.potentia.model.Model;

class DotAttributesTest extends ReaderTest {
  private Model graph(String statements) {
    return read("m.dot", "digraph { " + statements + " }");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a -> b [dir=both]",
        "edge [dir=both]; a -> b",
        "a -> b; a -> b [dir=back]",
        "a -> b [dir=both, arrowtail=none]; b -> a [penwidth=0.5, reward=0.5, probability=1]",
        "a -> b -> a; a -> a [style=invis]; b -> b [probability=0]",
        "start [shape=point]; start -> a -> b -> a",
        "start -> a -> b -> a; start [style=invis]",
        "node [shape=none, label=\"\"]; start; node [shape=circle]; start -> a -> b -> a",
        "{ node [shape=point]; start } start -> a -> b -> a",
        "node [shape=point]; a -> b -> a",
      })
  void aGraphMeansWhatItsPictureShows(String statements) {
    assertEquals("a b: b 1\nb a: a 1\n", transitions(graph(statements)));
  }

  @Test
  void attributesGiveActionsAndProbabilities() {
    assertEquals(
        "a step: a 0.1, b 0.9\nb stay: b 1\n",
        transitions(graph("a -> b [probability=0.9, label=\"0.9\"]; a -> a [prob=\"1/10\"]")));
    assertEquals(
        "a go: a 0.5, b 0.5\na run: b 1\nb stay: b 1\n",
        transitions(graph("a -> {a b} [action=go, p=0.5]; a -> b [action=run]")));
    assertEquals(
        "s go: s 0.25, t 0.75\nt stay: t 1\n",
        transitions(
            graph(
                """
                "[go]__[s]" [shape=point]; "[s]" -> "[go]__[s]" [arrowhead=none];
                "[go]__[s]" -> "[s]__[go]__[s]" [probability=0.25];
                "[go]__[s]" -> "[t]__[go]__[s]" [probability=0.75]""")));
  }

  @Test
  void refusesWhatIsAmbiguous() {
    assertRefused(() -> graph("a -> b [dir=none]"), "m.dot:1", "no arrow");
    assertRefused(() -> graph("a -> b [xlabel=0.3]"), "xlabel", "probability=");
    assertRefused(() -> graph("a -> b [chance=0.3]"), "chance");
    assertRefused(() -> graph("a -> x -> {a b}; x [shape=point]"), "'x' is drawn as a point");
    assertRefused(() -> graph("a -> {a b c d} [probability=0.5]"), "sum to 2", "action=go");
  }
}
