package org.potentia.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** POWERplay's configs give what the same options give on the command line. */
final class PowerplayConfigTest {
  private static final String ONE_AGENT =
      """
      name: trial
      program: sweep.py
      parameters:
        mdp_graph:
          value: "ring"
        discount_rate:
          values: [0.3, 0.9]
          names: ["0p3", "0p9"]
        reward_distribution:
          value:
            default_dist: {dist_name: uniform_0_1_manual, params: []}
            state_dists:
              "a, b": {dist_name: "beta", params: [1, 2]}
            states_with_identical_rewards: [[c, d]]
            allow_all_equal_rewards: False
        num_reward_samples: {value: 200}
        convergence_threshold: {value: 1e-5}
        random_seed: {value: 7}
        value_initializations: {value: null}
      """;

  @TempDir private Path folder;

  @BeforeEach
  void writeGraphs() throws IOException {
    write("mdps/ring.gv", "digraph { \"a, b\" -> c -> d -> \"a, b\"; c -> c }");
    write(
        "mdps/joint.gv",
        """
        digraph {
          "[x_H^x_A]" -> "[go_H^l_A]__[x_H^x_A]" -> "[y_H^x_A]__[go_H^l_A]__[x_H^x_A]" [weight=1]
          "[x_H^x_A]" -> "[rest_H^r_A]__[x_H^x_A]" -> "[x_H^y_A]__[rest_H^r_A]__[x_H^x_A]" [weight=1]
        }""");
    write("policies/left.gv", "digraph { \"[x_H^x_A]\" -> \"[l]__[x_H^x_A]\" [weight=1] }");
  }

  @Test
  void oneAgent() throws IOException {
    assertSameRows(
        ONE_AGENT,
        "estimate ring --gamma 0.3,0.9 --samples 200 --tolerance 1e-5 --seed 7",
        "--rewards",
        "uniform;\"a, b\"=beta(1,2);same(c,d);not_all_equal");
  }

  @Test
  void aFixedSecondAgent() throws IOException {
    assertSameRows(
        """
        parameters:
          joint_mdp_graph: {value: joint}
          policy_graph_agent_A: {value: left}
          discount_rate: {value: 0.5}
          num_reward_samples: {value: 200}
          random_seed: {value: null}
        """,
        "pair joint --fixed --gamma 0.5 --samples 200 --policy",
        folder.resolve("policies/left.gv"));
  }

  @Test
  void twoAgentsThatOptimise() throws IOException {
    assertSameRows(
        """
        parameters:
          joint_mdp_graph: {value: joint}
          seed_policy_graph_agent_A: {value: left}
          discount_rate: {value: 0.5}
          discount_rate_agent_A: {value: 0.8}
          reward_correlation: {values: [-1, 0.5], names: [n1, 0p5]}
          reward_distribution: {value: {default_dist: {dist_name: jaynes_prior, params: []}}}
          num_reward_samples: {value: 200}
        """,
        "pair joint --gamma 0.5 --gamma-a 0.8 --correlation -1,0.5 --rewards jaynes_prior"
            + " --samples 200 --policy",
        folder.resolve("policies/left.gv"));
  }

  /** The command's second word names a graph. */
  private void assertSameRows(String config, String command, Object... more) throws IOException {
    Run sweep = sweep(config);
    assertEquals(0, sweep.status(), sweep.err());
    String[] words = command.split(" ", 0);
    String graph = words[1];
    words[1] = folder.resolve("mdps/" + graph + ".gv").toString();
    Run direct =
        Run.of(Stream.of(words, more, new String[] {"--format=csv"}).flatMap(Stream::of).toArray());
    assertEquals(
        direct.out().lines().skip(1).map(line -> graph + "," + line).toList(),
        Files.readString(folder.resolve("out/results.csv")).lines().skip(1).toList());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "ring"           | "ring.gv"          | :5: found no mdps/ring.gv.gv
          discount_rate:   | discount_rates:    | :6: unexpected key 'discount_rates' (did you mean
          0.3, 0.9         | 0.3, 1.9           | :7: --gamma 1.9
          0.3, 0.9         | ''                 | :7: 'discount_rate' has no values
          "beta"           | "betta"            | :13: there is no distribution 'betta'
          [1, 2]           | 1                  | :13: expected a list
          [[c, d]]         | [[c, e]]           | 'e'
          False            | maybe              | :15: allow_all_equal_rewards must be
          {value: 200}     | 200                | :16: expected indented lines
          {value: 7}       | {names: [a]}       | :18: 'value' is missing
          """)
  void namesTheLineOfAMistake(String right, String wrong, String message) throws IOException {
    Run run = sweep(ONE_AGENT.replace(right, wrong));
    assertEquals(2, run.status());
    assertTrue(run.err().contains(message), run.err());
    assertFalse(Files.exists(folder.resolve("out")));
  }

  private Run sweep(String config) throws IOException {
    return Run.of(
        "sweep", write("configs/mine/trial.yaml", config), "--out", folder.resolve("out"));
  }

  private Path write(String name, String text) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }
}
