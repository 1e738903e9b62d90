package org.potentia.format;

import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.potentia.internal.format.TextFiles;
import org.potentia.internal.format.graphviz.BracketedIds;
import org.potentia.internal.format.graphviz.DotParser;
import org.potentia.internal.model.Probabilities;
import org.potentia.model.BadInputException;

/** Reads POWERplay's policy graphs, whose edges are {@code "[s]" -> "[a]__[s]" [weight=p]}. */
public final class GraphvizPolicy {
  private static final String FORM =
      "write each as \"[state]\" -> \"[action]__[state]\" [weight=0.5]";

  private GraphvizPolicy() {}

  /**
   * The probability of each action, by state name and then action name, in the file's order. Zeros
   * are kept, and each state's probabilities sum to 1.
   *
   * @throws BadInputException if the file cannot be read or is not a policy
   */
  public static Map<String, Map<String, Double>> read(Path file) {
    Map<String, Map<String, Double>> policy = new LinkedHashMap<>();
    try {
      DotParser.parse(file, edge -> add(edge, policy));
    } catch (IOException e) {
      throw TextFiles.unreadable(file, e);
    }
    if (policy.isEmpty()) {
      throw new BadInputException(file + ": the policy has no edges; " + FORM);
    }
    policy.forEach((state, weights) -> normalise(weights, file + ": state '" + state + "'"));
    return policy;
  }

  private static void normalise(Map<String, Double> weights, String place) {
    double[] scaled = weights.values().stream().mapToDouble(Double::doubleValue).toArray();
    try {
      Probabilities.checkAndNormalise(scaled);
    } catch (BadInputException e) {
      throw e.at(place);
    }
    int action = 0;
    for (Map.Entry<String, Double> weight : weights.entrySet()) {
      weight.setValue(scaled[action++]);
    }
  }

  private static void add(DotParser.Edge edge, Map<String, Map<String, Double>> policy) {
    List<String> parts = BracketedIds.step(edge);
    if (parts.size() != 2) {
      throw edge.fault("this is not an edge of a policy; " + FORM);
    }
    policy
        .computeIfAbsent(parts.getLast(), _ -> new LinkedHashMap<>())
        .merge(parts.getFirst(), edge.probability(), (earlier, _) -> edge.after(earlier));
  }
}
