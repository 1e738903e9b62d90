package org.potentia.sweep;

import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.potentia.sweep.SweepFile.Axis;
import org.potentia.sweep.SweepFile.Value;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.Tag;

/** POWERplay's sweep configs, translated parameter by parameter into options. */
final class PowerplayDialect {
  private static final String PARAMETERS = "parameters";
  private static final String JOINT_GRAPH = "joint_mdp_graph";
  private static final String FIXED_POLICY = "policy_graph_agent_A";
  private static final String UNUSED = "value_initializations";

  /** A parameter, the option that it becomes, and how its values do. */
  private record Rule(String parameter, String option, Function<Node, Value> translation) {}

  private final Yaml yaml;
  private final Section parameters;

  PowerplayDialect(Yaml yaml) {
    this.yaml = yaml;
    var top = new Section(yaml, yaml.root());
    top.allowing(List.of("name", "description", "program", PARAMETERS));
    this.parameters = new Section(yaml, top.get(PARAMETERS));
  }

  static boolean recognises(Yaml yaml) {
    return yaml.root().getValue().stream()
        .anyMatch(entry -> yaml.text(entry.getKeyNode()).equals(PARAMETERS));
  }

  List<Axis> axes() {
    List<Rule> required = agentRules();
    List<Rule> rules = Stream.concat(required.stream(), commonRules().stream()).toList();
    parameters.allowing(
        Stream.concat(rules.stream().map(Rule::parameter), Stream.of(UNUSED)).toList());
    List<Axis> axes = new ArrayList<>();
    for (Rule rule : rules) {
      if (required.contains(rule) || has(rule.parameter)) {
        axes.add(axis(rule));
      }
    }
    if (has(FIXED_POLICY)) {
      int line = Yaml.line(parameters.get(FIXED_POLICY));
      axes.add(new Axis("fixed", line, false, List.of(new Value("true", line))));
    }
    return axes;
  }

  /** What a config must have: it is for one agent, a fixed second one, or two that optimise. */
  private List<Rule> agentRules() {
    var gamma = new Rule("discount_rate", "gamma", this::plain);
    Function<Node, Value> model = node -> graph(node, "mdps");
    Function<Node, Value> policy = node -> graph(node, "policies");
    if (!has(JOINT_GRAPH)) {
      return List.of(new Rule("mdp_graph", SweepFile.MODEL, model), gamma);
    }
    var joint = new Rule(JOINT_GRAPH, SweepFile.MODEL, model);
    if (has(FIXED_POLICY)) {
      return List.of(joint, new Rule(FIXED_POLICY, "policy", policy), gamma);
    }
    return List.of(
        joint,
        new Rule("seed_policy_graph_agent_A", "policy", policy),
        gamma,
        new Rule("discount_rate_agent_A", "gamma-a", this::plain),
        new Rule("reward_correlation", "correlation", this::plain));
  }

  private List<Rule> commonRules() {
    return List.of(
        new Rule(
            "reward_distribution",
            "rewards",
            node -> new Value(new PowerplayRewards(yaml).read(node).toString(), Yaml.line(node))),
        new Rule("num_reward_samples", "samples", this::plain),
        new Rule("convergence_threshold", "tolerance", this::plain),
        new Rule("random_seed", "seed", this::seed));
  }

  private boolean has(String parameter) {
    return parameters.keys().contains(parameter);
  }

  /** A list's {@code names} only label POWERplay's files. Here the values label the rows. */
  private Axis axis(Rule rule) {
    Node node = parameters.get(rule.parameter);
    Section given = new Section(yaml, node).allowing(List.of("value", "values", "names"));
    boolean swept = given.keys().contains("values");
    if (swept && given.keys().contains("value")) {
      throw yaml.fault(node, "'" + rule.parameter + "' has both value and values; remove one");
    }
    List<Node> values = swept ? yaml.items(given.get("values")) : List.of(given.get("value"));
    if (values.isEmpty()) {
      throw yaml.fault(node, "'" + rule.parameter + "' has no values; list some");
    }
    return new Axis(
        rule.option, Yaml.line(node), swept, values.stream().map(rule.translation).toList());
  }

  private Value plain(Node node) {
    return new Value(yaml.text(node), Yaml.line(node));
  }

  /** POWERplay leaves a run with a null seed unseeded. Here every run repeats, and can resume. */
  private Value seed(Node node) {
    return node.getTag().equals(Tag.NULL) ? new Value(null, "", Yaml.line(node)) : plain(node);
  }

  /**
   * POWERplay looks under the working folder, which is also above its configs. So look beside the
   * config and above it, and then there.
   */
  private Value graph(Node node, String folder) {
    String name = yaml.text(node);
    String file = folder + "/" + name + ".gv";
    Path config = yaml.path().toAbsolutePath().normalize();
    Stream<Path> above = Stream.iterate(config.getParent(), Objects::nonNull, Path::getParent);
    try {
      return Stream.concat(above, Stream.of(Path.of("").toAbsolutePath()))
          .map(root -> root.resolve(file))
          .filter(Files::exists)
          .map(found -> new Value(found.toString(), name, Yaml.line(node)))
          .findFirst()
          .orElseThrow(() -> yaml.fault(node, missing(file)));
    } catch (InvalidPathException _) {
      throw yaml.fault(node, missing(file));
    }
  }

  private static String missing(String file) {
    return "found no "
        + file
        + " beside this config, above it or in the working folder; name the graph without .gv,"
        + " and run from POWERplay's folder";
  }
}
