package org.potentia.sweep;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.potentia.internal.model.Spelling;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.Tag;

/** A YAML mapping whose keys are distinct. */
final class Section {
  private final Yaml yaml;
  private final Node node;
  private final Map<String, NodeTuple> entries = new LinkedHashMap<>();

  Section(Yaml yaml, Node node) {
    this.yaml = yaml;
    this.node = node;
    if (!(node instanceof MappingNode mapping)) {
      throw yaml.fault(node, "expected indented lines of 'key: value' here");
    }
    for (NodeTuple entry : mapping.getValue()) {
      String key = yaml.text(entry.getKeyNode());
      if (entries.put(key, entry) != null) {
        throw yaml.fault(entry.getKeyNode(), "'" + key + "' is given twice; remove one");
      }
    }
  }

  /** Refuses any other key, since a misspelt one would go unnoticed. */
  Section allowing(List<String> keys) {
    entries.forEach(
        (key, entry) -> {
          if (!keys.contains(key)) {
            throw yaml.fault(
                entry.getKeyNode(),
                "unexpected key '%s'%s; the keys here are %s"
                    .formatted(key, Spelling.hint(key, keys), String.join(", ", keys)));
          }
        });
    return this;
  }

  List<String> keys() {
    return List.copyOf(entries.keySet());
  }

  /** The value, which may be YAML's null. */
  Node get(String key) {
    NodeTuple entry = entries.get(key);
    if (entry == null) {
      throw yaml.fault(node, "'" + key + "' is missing here; add it");
    }
    return entry.getValueNode();
  }

  /** The value, unless it is missing or null. */
  Optional<Node> find(String key) {
    return Optional.ofNullable(entries.get(key))
        .map(NodeTuple::getValueNode)
        .filter(value -> !value.getTag().equals(Tag.NULL));
  }
}
