package org.potentia.cli;

import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.potentia.Power;
import org.potentia.internal.table.AlignedText;
import org.potentia.internal.table.JsonText;
import org.potentia.table.Table;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "inspect",
    description = "Shows how a model was understood.",
    footer = {"", "Example:", "  potentia inspect datasets/rooms.txt --slip 0.2"})
final class InspectCommand implements Callable<Integer> {
  @Mixin private final ModelOptions modelOptions = new ModelOptions();
  @Mixin private final Output output = new Output();

  @Option(
      names = "--states",
      description = "List each state with its actions, labels and variables instead.")
  private boolean listStates;

  @Override
  public Integer call() throws IOException {
    Power power = modelOptions.open(output);
    if (listStates) {
      output.print(power.states());
      return 0;
    }
    Map<String, Object> facts = power.inspect();
    switch (output.format()) {
      case JSON -> JsonText.write(facts, output.out());
      case CSV -> {
        Object[] cells = facts.values().stream().map(InspectCommand::flat).toArray();
        output.print(new Table(List.copyOf(facts.keySet()), List.of(Table.row(cells))));
      }
      case TABLE -> {
        int width = facts.keySet().stream().mapToInt(String::length).max().orElseThrow();
        facts.forEach(
            (key, value) -> {
              String margin = key;
              for (Object line :
                  value instanceof Map<?, ?> map ? lines(map) : List.of(flat(value))) {
                String padding = " ".repeat(width + 2 - margin.length());
                output.out().println(AlignedText.printable(margin + padding + line));
                margin = "";
              }
            });
      }
    }
    return 0;
  }

  /** A value as one cell. */
  private static Object flat(Object value) {
    return switch (value) {
      case Table legend ->
          joined(
              legend.rows().stream()
                  .map(row -> "\"" + row.get(0) + "\" " + row.get(1) + " (" + row.get(2) + ")")
                  .toList());
      case Map<?, ?> map -> String.join("; ", lines(map));
      case Collection<?> items -> joined(items);
      default -> value;
    };
  }

  private static List<String> lines(Map<?, ?> map) {
    return map.entrySet().stream().map(it -> it.getKey() + " = " + flat(it.getValue())).toList();
  }

  private static String joined(Collection<?> items) {
    return items.stream().map(String::valueOf).collect(Collectors.joining(", "));
  }
}
