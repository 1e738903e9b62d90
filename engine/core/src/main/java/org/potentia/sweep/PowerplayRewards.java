package org.potentia.sweep;

import java.util.List;
import java.util.Locale;
import org.potentia.model.BadInputException;
import org.potentia.reward.Marginal;
import org.potentia.reward.Rewards;
import org.snakeyaml.engine.v2.nodes.Node;

/** Reads the {@code reward_distribution} of a POWERplay config. */
record PowerplayRewards(Yaml yaml) {
  private static final String DEFAULT = "default_dist";
  private static final String BY_STATE = "state_dists";
  private static final String GROUPS = "states_with_identical_rewards";
  private static final String ALLOW_EQUAL = "allow_all_equal_rewards";

  Rewards read(Node node) {
    Section parts =
        new Section(yaml, node).allowing(List.of(DEFAULT, BY_STATE, GROUPS, ALLOW_EQUAL));
    Rewards rewards = distribution(parts.get(DEFAULT));
    for (Node overrides : parts.find(BY_STATE).stream().toList()) {
      var byState = new Section(yaml, overrides);
      for (String state : byState.keys()) {
        rewards = rewards.with(state, distribution(byState.get(state)));
      }
    }
    for (Node group : parts.find(GROUPS).map(yaml::items).orElse(List.of())) {
      List<String> states = texts(group);
      rewards = states.size() > 1 ? rewards.sharing(states) : rewards;
    }
    return parts.find(ALLOW_EQUAL).map(this::isTrue).orElse(true) ? rewards : rewards.notAllEqual();
  }

  /** All but one of its names, and their parameters, are the same in a spec. */
  private Marginal distribution(Node node) {
    Section parts = new Section(yaml, node).allowing(List.of("dist_name", "params"));
    String name = yaml.text(parts.get("dist_name")).replace("uniform_0_1_manual", "uniform");
    String numbers = String.join(",", parts.find("params").map(this::texts).orElse(List.of()));
    try {
      if (Rewards.parse(name + "(" + numbers + ")") instanceof Marginal marginal) {
        return marginal;
      }
    } catch (BadInputException e) {
      throw yaml.fault(node, String.valueOf(e.getMessage()).replaceFirst("^--rewards: ", ""));
    }
    throw yaml.fault(node, "'" + name + "' is not a distribution for one state; name another");
  }

  /** POWERplay reads YAML 1.1, which has more words for booleans. */
  private boolean isTrue(Node node) {
    return switch (yaml.text(node).toLowerCase(Locale.ROOT)) {
      case "true", "yes", "on" -> true;
      case "false", "no", "off" -> false;
      default -> throw yaml.fault(node, ALLOW_EQUAL + " must be True or False");
    };
  }

  private List<String> texts(Node list) {
    return yaml.items(list).stream().map(yaml::text).toList();
  }
}
