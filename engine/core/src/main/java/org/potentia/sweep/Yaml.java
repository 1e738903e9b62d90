package org.potentia.sweep;

import java.io.IOException;
import java.io.Reader;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.potentia.internal.format.TextFiles;
import org.potentia.model.BadInputException;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.schema.CoreSchema;

/** A YAML file as a tree of nodes, which keep their lines and their text as it was typed. */
record Yaml(Path path, MappingNode root) {
  static Yaml read(Path path) {
    var settings = LoadSettings.builder().setSchema(new CoreSchema()).build();
    try (Reader in = TextFiles.open(path)) {
      if (new Compose(settings).composeReader(in).orElse(null) instanceof MappingNode root) {
        return new Yaml(path, root);
      }
      throw new BadInputException(path + ": expected lines such as 'model: [a.txt, b.txt]'");
    } catch (IOException e) {
      throw TextFiles.unreadable(path, e);
    } catch (MarkedYamlEngineException e) {
      throw new BadInputException(
              "not valid YAML (" + e.getProblem() + "); check the brackets, quotes and indentation")
          .at(path.toString(), line(e.getProblemMark()));
    } catch (YamlEngineException e) {
      throw e.getCause() instanceof IOException io
          ? TextFiles.unreadable(path, io)
          : new BadInputException(path + ": not valid YAML (" + e.getMessage() + ")", e);
    } catch (StackOverflowError _) {
      throw new BadInputException(path + ": nested too deeply; give each key a flat list");
    }
  }

  static int line(Node node) {
    return line(node.getStartMark());
  }

  private static int line(Optional<Mark> mark) {
    return mark.map(place -> place.getLine() + 1).orElse(0);
  }

  String text(Node node) {
    if (node instanceof ScalarNode scalar) {
      return scalar.getValue();
    }
    throw fault(node, "expected a single value here; give each key a value or a flat list");
  }

  List<Node> items(Node node) {
    if (node instanceof SequenceNode list) {
      return list.getValue();
    }
    throw fault(node, "expected a list here, such as [0, 1]");
  }

  BadInputException fault(Node node, String message) {
    return new BadInputException(message).at(path.toString(), line(node));
  }
}
