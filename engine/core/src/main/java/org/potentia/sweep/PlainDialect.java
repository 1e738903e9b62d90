package org.potentia.sweep;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import org.potentia.sweep.SweepFile.Axis;
import org.potentia.sweep.SweepFile.Value;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;

/** Potentia's own sweep files: each key is an option, with a value or a list of them. */
record PlainDialect(Yaml yaml) {

  List<Axis> axes() {
    List<Axis> axes = new ArrayList<>();
    Set<String> keys = new HashSet<>();
    for (NodeTuple entry : yaml.root().getValue()) {
      Axis axis = axis(entry.getKeyNode(), entry.getValueNode());
      if (!keys.add(axis.key())) {
        throw yaml.fault(
            entry.getKeyNode(), "'" + axis.key() + "' is given twice; put its values in one list");
      }
      axes.add(axis);
    }
    return axes;
  }

  private Axis axis(Node name, Node values) {
    String key = yaml.text(name).toLowerCase(Locale.ROOT).replace('_', '-').replaceFirst("^--", "");
    if (!(values instanceof SequenceNode list)) {
      if (values instanceof ScalarNode scalar && scalar.isPlain() && scalar.getValue().isEmpty()) {
        throw yaml.fault(name, "'" + key + "' has no value; give one, or put a # in quotes");
      }
      return new Axis(key, Yaml.line(name), false, List.of(value(values)));
    }
    if (list.getValue().isEmpty()) {
      throw yaml.fault(name, "'" + key + "' has an empty list; give it a value, or remove it");
    }
    List<Value> items = list.getValue().stream().map(this::value).toList();
    return new Axis(
        key,
        Yaml.line(name),
        true,
        list.getFlowStyle() == FlowStyle.FLOW ? rejoined(items) : items);
  }

  /** YAML cuts {@code [beta(2,5)]} at its comma. */
  private static List<Value> rejoined(List<Value> items) {
    List<Value> values = new ArrayList<>();
    for (Value item : items) {
      Value last = values.isEmpty() ? null : values.getLast();
      if (last != null && last.label().lastIndexOf('(') > last.label().lastIndexOf(')')) {
        values.set(values.size() - 1, new Value(last.label() + "," + item.label(), last.line()));
      } else {
        values.add(item);
      }
    }
    return values;
  }

  private Value value(Node node) {
    if (node.getTag().equals(Tag.NULL)) {
      return new Value(null, "", Yaml.line(node));
    }
    String text =
        node instanceof MappingNode parts
            ? parts.getValue().stream()
                .map(part -> yaml.text(part.getKeyNode()) + "=" + yaml.text(part.getValueNode()))
                .collect(Collectors.joining(","))
            : yaml.text(node);
    return new Value(text, Yaml.line(node));
  }
}
