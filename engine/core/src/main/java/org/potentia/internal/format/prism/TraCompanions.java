package org.potentia.internal.format.prism;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ObjIntConsumer;
import java.util.stream.Stream;
import org.potentia.internal.format.TextFiles;
import org.potentia.internal.format.TextScanner;

/**
 * Reads the optional files that share a {@code .tra} file's stem. All become labels of states:
 * those of {@code .lab}, and one such as {@code x=3} for each variable of {@code .sta} and {@code
 * .obs}. Those of {@code .sta} are the model's variables too.
 */
final class TraCompanions {
  private final Path transitions;
  private final ExplicitModel model;
  private final int states;

  private TraCompanions(Path transitions, ExplicitModel model, int states) {
    this.transitions = transitions;
    this.model = model;
    this.states = states;
  }

  /** Labels the model's states, and tells whether there are files of rewards too. */
  static boolean read(Path transitions, ExplicitModel model, int states) {
    var companions = new TraCompanions(transitions, model, states);
    companions.read("lab", companions::labels);
    companions.read("sta", companions::variables);
    companions.read("obs", companions::observables);
    return Stream.of("srew", "trew").map(companions::beside).anyMatch(Files::exists);
  }

  private interface Parser {
    void parse(ExplicitLines lines) throws IOException;
  }

  private void read(String extension, Parser parser) {
    Path file = beside(extension);
    if (Files.isRegularFile(file)) {
      try (var in = new TextScanner(file)) {
        parser.parse(new ExplicitLines(in));
      } catch (IOException e) {
        throw TextFiles.unreadable(file, e);
      }
    }
  }

  /** The file with this extension, or else its gzipped form. */
  private Path beside(String extension) {
    String name = TextFiles.unzippedName(transitions.toString());
    String stem = name.substring(0, name.lastIndexOf('.') + 1);
    String plain = stem + (name.endsWith("TRA") ? extension.toUpperCase(Locale.ROOT) : extension);
    return Path.of(Files.exists(Path.of(plain)) ? plain : plain + TextFiles.GZIP);
  }

  private void labels(ExplicitLines lines) throws IOException {
    while (lines.nextLine() && lines.peek() == '#') {
      if (lines.rest().equalsIgnoreCase("#DECLARATION")) {
        stormLabels(lines);
        return;
      }
    }
    prismLabels(lines);
  }

  /** Names up to {@code #END}, then lines of {@code state name name}. */
  private void stormLabels(ExplicitLines lines) throws IOException {
    while (!lines.word().equalsIgnoreCase("#END")) {
      if (!lines.nextLine()) {
        throw lines.fault("#END is missing; put it after the labels' names");
      }
    }
    while (lines.nextLine('#')) {
      int state = lines.index(lines.word(), "state", states);
      while (lines.hasWord()) {
        model.label(state, lines.word());
      }
    }
  }

  /** {@code 0="init" 1="goal"}, then lines of {@code state: 0 1}. */
  private void prismLabels(ExplicitLines lines) throws IOException {
    Map<Long, String> names = new HashMap<>();
    while (lines.hasWord()) {
      long number = lines.count(lines.upTo('='), "a label's number");
      names.put(number, lines.accept('"') ? lines.upTo('"') : lines.word());
    }
    while (lines.nextLine('#')) {
      int state = lines.index(lines.key(), "state", states);
      lines.accept(':');
      while (lines.hasWord()) {
        long number = lines.count(lines.word(), "a label's number");
        String name = names.get(number);
        if (name == null) {
          throw lines.fault("there is no label " + number + "; declare it on the first line");
        }
        model.label(state, name);
      }
    }
  }

  private void variables(ExplicitLines lines) throws IOException {
    valuations(
        lines,
        "state",
        states,
        (labels, state) -> {
          label(labels, state);
          for (String label : labels) {
            String[] sides = label.split("=", 2);
            model.valuations.put(state, sides[0], sides[1]);
          }
        });
  }

  private void observables(ExplicitLines lines) throws IOException {
    var byObservation = new Int2ObjectOpenHashMap<List<String>>();
    valuations(
        lines,
        "observation",
        ExplicitModel.UNDECLARED,
        (labels, i) -> byObservation.put(i, labels));
    for (int state = 0; state < states; state++) {
      label(byObservation.getOrDefault(model.observation(state), List.of()), state);
    }
  }

  private void label(List<String> labels, int state) {
    labels.forEach(label -> model.label(state, label));
  }

  /** {@code (x,y)}, then lines of {@code index:(1,true)}. */
  private static void valuations(
      ExplicitLines lines, String kind, long size, ObjIntConsumer<List<String>> found)
      throws IOException {
    if (!lines.nextLine('#')) {
      return;
    }
    String[] variables = tuple(lines);
    while (lines.nextLine('#')) {
      int index = lines.index(lines.key(), kind, size);
      lines.accept(':');
      String[] values = tuple(lines);
      if (values.length != variables.length) {
        throw lines.fault(
            values.length + " values for " + variables.length + " variables; give one for each");
      }
      var labels = new ArrayList<String>(values.length);
      for (int i = 0; i < values.length; i++) {
        labels.add(variables[i].strip() + "=" + values[i].strip());
      }
      found.accept(labels, index);
    }
  }

  private static String[] tuple(ExplicitLines lines) throws IOException {
    String text = lines.rest();
    if (!text.startsWith("(") || !text.endsWith(")")) {
      throw lines.fault("expected a list in brackets, such as (x,y) or 0:(1,true)");
    }
    return text.substring(1, text.length() - 1).split(",", -1);
  }
}
