package org.potentia.internal.format;

import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.potentia.model.Mdp;
import org.potentia.model.Variable;

/** Writes an MDP in the weighted dialect of Graphviz. */
final class DotWriter {
  /** What joins the parts of a node, and the backslashes that DOT has no way to quote. */
  private static final Pattern BREAKS_GRAPH = Pattern.compile("]__\\[|\\\\[\"\r\n]");

  private DotWriter() {}

  static boolean canHold(String name) {
    return !BREAKS_GRAPH.matcher("]" + name + "[").find();
  }

  /** States are declared first, which fixes their order. */
  static void write(Mdp mdp, String[] actionNames, List<Variable> variables, Writer out)
      throws IOException {
    out.write("digraph {\n");
    for (int s = 0; s < mdp.stateCount(); s++) {
      out.write("  \"" + part(mdp.stateName(s)) + "\"" + attributes(variables, s) + ";\n");
    }
    for (int s = 0; s < mdp.stateCount(); s++) {
      String state = part(mdp.stateName(s));
      for (int c = mdp.firstChoice(s); c < mdp.endChoice(s); c++) {
        String action = part(actionNames[c]) + "__" + state;
        out.write("  \"" + state + "\" -> \"" + action + "\";\n");
        for (int t = mdp.firstTransition(c); t < mdp.endTransition(c); t++) {
          String outcome = part(mdp.stateName(mdp.target(t))) + "__" + action;
          out.write("  \"" + action + "\" -> \"" + outcome);
          out.write("\" [weight=\"" + mdp.probability(t) + "\"];\n");
        }
      }
    }
    out.write("}\n");
    out.flush();
  }

  private static String attributes(List<Variable> variables, int state) {
    return variables.isEmpty()
        ? ""
        : variables.stream()
            .map(
                it ->
                    "\""
                        + escaped(ModelWriter.heading(it))
                        + "\"=\""
                        + escaped(it.value(state))
                        + "\"")
            .collect(Collectors.joining(", ", " [", "]"));
  }

  private static String escaped(String text) {
    return text.replace("\"", "\\\"");
  }

  /** A name as part of a quoted node, which nothing in it can end. */
  private static String part(String name) {
    return "[" + escaped(name) + "]";
  }
}
