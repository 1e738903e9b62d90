package org.potentia.cli;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.potentia.model.Grid;
import org.potentia.model.Mdp;
import org.potentia.model.Model;
import org.potentia.model.Pomdp;
import org.potentia.table.AlignedText;
import org.potentia.table.JsonText;
import org.potentia.table.Table;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "inspect",
    description = "Shows how a model was understood.",
    footer = {"", "Example:", "  potentia inspect datasets/rooms.txt --slip 0.2"})
final class InspectCommand implements Callable<Integer> {
  private static final int MOST_NAMES = 12;

  @Mixin private final ModelOptions modelOptions = new ModelOptions();
  @Mixin private final Output output = new Output();

  @Option(names = "--states", description = "List each state with its actions and labels instead.")
  private boolean listStates;

  @Override
  public Integer call() throws IOException {
    Model model = modelOptions.read(output);
    if (listStates) {
      output.print(StateListing.of(model));
      return 0;
    }
    Map<String, Object> facts = facts(model);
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
              String line = key + " ".repeat(width + 2 - key.length()) + flat(value);
              output.out().println(AlignedText.printable(line));
            });
      }
    }
    return 0;
  }

  private static Map<String, Object> facts(Model model) {
    Mdp mdp = model.mdp();
    Pomdp pomdp = model.pomdp();
    var facts = new LinkedHashMap<String, Object>();
    facts.put("states", mdp.stateCount());
    facts.put("actions", mdp.mostChoices());
    facts.put("observations", pomdp == null ? 0 : pomdp.observationCount());
    facts.put("transitions", mdp.givenTransitionCount());
    facts.put("choices", mdp.choiceCount());
    facts.put("absorbing", mdp.absorbingCount());
    facts.put("deterministic", mdp.isDeterministic());
    Grid grid = model.grid();
    if (grid != null) {
      facts.put("height", grid.height());
      facts.put("width", grid.width());
      facts.put("characters", legend(grid));
    }
    if (pomdp != null) {
      facts.put("observation_names", firstFew(pomdp.observationNames()));
      pomdp
          .start()
          .ifPresent(
              start -> facts.put("start_states", Arrays.stream(start).filter(p -> p > 0).count()));
    }
    if (!model.labels().isEmpty()) {
      facts.put("labels", firstFew(List.copyOf(model.labels().keySet())));
    }
    facts.putAll(model.details());
    facts.put("hash", model.hash());
    return facts;
  }

  private static List<String> firstFew(List<String> names) {
    if (names.size() <= MOST_NAMES) {
      return names;
    }
    var few = new ArrayList<>(names.subList(0, MOST_NAMES));
    few.add("(" + (names.size() - MOST_NAMES) + " more)");
    return few;
  }

  private static Table legend(Grid grid) {
    var rows = new ArrayList<List<@Nullable Object>>();
    for (Grid.Symbol symbol : grid.legend()) {
      String role = symbol.role().name().toLowerCase(Locale.ROOT);
      rows.add(Table.row(symbol.character(), role, symbol.count()));
    }
    return new Table(List.of("character", "became", "count"), rows);
  }

  /** A value as one cell. */
  private static Object flat(Object value) {
    return switch (value) {
      case Table legend ->
          joined(
              legend.rows().stream()
                  .map(row -> "\"" + row.get(0) + "\" " + row.get(1) + " (" + row.get(2) + ")")
                  .toList());
      case Map<?, ?> map -> joined(map.entrySet());
      case Collection<?> items -> joined(items);
      default -> value;
    };
  }

  private static String joined(Collection<?> items) {
    return items.stream().map(String::valueOf).collect(Collectors.joining(", "));
  }
}
