package org.potentia.format;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.potentia.testing.Faults.assertRefused;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.potentia.internal.model.Messages;
import org.potentia.model.Model;

/** PRISM's and Storm's files. In the tables, a semicolon stands for a line break. */
class ExplicitFormatsTest extends ReaderTest {
  private static final String FORK = "0 go: 1 0.4, 2 0.6\n0 go#2: 0 1\n1 0: 2 1\n2 stay: 2 1\n";

  private static String drnPomdp(String states) {
    return "@type: POMDP\n@nr_states\n3\n@model\n" + states;
  }

  @Test
  void threeFormatsGiveOneModel() {
    String body = "0 0 1 2/5 go\n1 0 2 1\n0 1 0 1e0 go\n0 0 2 .6 go\n";
    assertEquals(FORK, transitions(read("p.tra", "# Transitions (MDP)\n3 3 4\n" + body)));
    assertEquals(FORK, transitions(read("s.tra", "mdp\r\n" + body.replace("\n", " \r\n\r\n"))));
    Model drn =
        read(
            "m.drn",
            """
            // Exported
            @type: MDP
            @value_type: rational
            @parameters

            @reward_models
            fuel time
            @nr_states
            3
            @model
            state 0 [0, 2] init "door = 1"
            //[x=0]
              action go [1, 0]
                1 : 2/5
                2:0.6
              action go [0, 1]
                0 : 1
            state 1 [5, 0] far
              action __NOLABEL__ [0, 0]
                2 : 1
            state 2 far
            """);
    assertEquals(FORK, transitions(drn));
    assertEquals(
        Map.of("init", List.of(0), "door = 1", List.of(0), "far", List.of(1, 2)), drn.labels());
    assertEquals(List.of(Messages.REWARDS_IGNORED), drn.notes());
  }

  @Test
  void aDeclaredSizeIsReportedAsItStands() {
    String body = "0 0 0 1\n".repeat(100);
    assertRefused(() -> read("m.tra", "60000000 1 1\n" + body), "about 60,000,000 states");
  }

  @Test
  void aChainHasOneChoiceInEachState() {
    assertEquals(
        "0 0: 0 0.5, 1 0.5\n1 stay: 1 1\n",
        transitions(read("m.tra", "2 2\n0 0 0.5 heads\n0 1 0.5 tails\n")));
  }

  @Test
  void companionFilesLabelTheStates() {
    write("m.lab", "# Labels\n0=\"init\" 1=\"deadlock\" 2=\"way out\"\n0: 0\n1: 2\n");
    write("m.sta", "(x,lit)\n0:(-1,true)\n1:(0,true)\n");
    write("m.obs", "(lit,near)\n0:(true,0)\n1:(true,1)\n");
    write("m.srew", "2 0\n");
    Model model = read("m.tra", "2 2 2 2\n- - 0 - 1\n0 0 1 1 0 go\n1 0 1 1 0\n");
    assertEquals(
        "{init=[0], way out=[1], lit=true=[0, 1], near=0=[1], near=1=[0], x=-1=[0], x=0=[1]}",
        model.labels().toString());
    assertEquals("0 1", seen(model, "go", "1"));
    assertArrayEquals(new double[] {1, 0}, pomdp(model).start().orElseThrow());
    assertEquals(List.of(Messages.REWARDS_IGNORED), model.notes());

    write("s.lab", "#DECLARATION\ninit done\n#END\n0 init\n1 init done\n");
    assertEquals(
        Map.of("init", List.of(0, 1), "done", List.of(1)), read("s.tra", "dtmc\n0 1 1").labels());
    write("s.lab", "0=\"init\"\n9: 0\n");
    assertRefused(() -> read("s.tra", "dtmc\n0 1 1"), "s.lab:2: there is no state 9");
  }

  @Test
  void lookAlikesMatchActionsByLabelThenOrder() {
    Model model =
        read(
            "m.drn",
            drnPomdp(
                """
                state 0 {4} init
                action a\n0:1\naction a\n1:1\naction b\n2:1
                state 1 {4} init
                action b\n0:1\naction a\n1:1\naction a\n2:1
                state 2 {9}
                action done\n2:1
                """));
    int secondA = pomdp(model).action(1);
    assertEquals(2, model.mdp().target(pomdp(model).choice(1, secondA)));
    assertEquals(List.of("4", "9"), pomdp(model).observationNames());
    assertArrayEquals(new double[] {0.5, 0.5, 0}, pomdp(model).start().orElseThrow());
  }

  @Test
  void lookAlikesWithOneChoiceMatchWhateverItsLabel() {
    Model model =
        read(
            "m.drn",
            drnPomdp(
                """
                state 0 {0} init\naction toss\n1 : 0.5\n2 : 0.5
                state 1 {1} init\naction win\n1 : 1
                state 2 {1}\naction lose\n2 : 1
                """));
    assertEquals("0 toss: 1 0.5, 2 0.5\n1 win: 1 1\n2 win: 2 1\n", transitions(model));
    assertTrue(pomdp(model).start().isEmpty());
    assertTrue(model.notes().getFirst().contains("no one start belief"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          tra | 3 1 1;0 0 77 1                         | m.tra:2: there is no state 77
          tra | 2 2 3;0 0 1 1;1 0 1 1                  | declares 3 transitions but there are 2
          tra | 1 1 1;0 0 0 0.5                        | m.tra:2: state '0', action '0'
          tra | 1 1 1;0 0 0 NaN                        | expected a probability
          tra | 1 1 1;0 0 0 1 a b                      | one field too many
          tra | 2 1 2;0 0 0 .5 a;0 0 1 .5 b            | changes its label
          tra | 1 2 2 2;0 0 0 1 0;0 1 0 1 1            | has observations 0 and 1
          tra | 2 3 4 1;0 0 0 .5 0;0 0 1 .5 0;0 1 0 1 0;1 0 1 1 0 | look alike
          tra | '# Transitions (CTMC);1 1;0 0 1'       | rates
          tra | ctmc;0 0 1                             | rates
          tra | 2 1;0 1 200                            | rates
          tra | 2 1;0 1 0.3                            | rates
          tra | 1 1 1;0 0 0 [0.9,1]                    | intervals
          tra | 1 1 1;0 0 0 1-p                        | parameters
          tra | 2 2;0 0.5:0 0.5:1                      | row form
          tra | 1000000000 1 1;0 0 0 1                 | 1,000,000,000 states
          tra | 2 2 900000000                          | 900,000,000 transitions
          tra | mdp;0 0 999999999 1                    | 1,000,000,000 states
          drn | @type: CTMC                            | rates
          drn | @type: Markov Automaton                | rates
          drn | @type: MDP;@value_type: double-interval | intervals
          drn | @type: MDP;@parameters;p q             | parameters
          drn | @type: MDP;@placeholders;$0 : 1        | parameters
          drn | @type: MDP;@model                      | '@nr_states' is missing
          drn | @type: MDP;@nr_states;1000000000;@model | 1,000,000,000 states
          drn | @type: MDP;@nr_states;1;@model;state 0 !3 | exit rates
          drn | @type: MDP;@nr_states;1;@model;state 0;0 : [0.9, 1] | intervals
          drn | @type: MDP;@nr_states;2;@model;state 0;0 : 1 | declares 2 states but there are 1
          drn | @type: MDP;@nr_states;2;@model;state 1 | m.drn:5: state 1 comes where 0 is due
          drn | @type: POMDP;@nr_states;1;@model;state 0 | {observation}
          """)
  void faultsNameTheirCause(String extension, String text, String cause) {
    assertRefused(() -> read("m." + extension, text.replace(';', '\n')), cause);
  }
}
