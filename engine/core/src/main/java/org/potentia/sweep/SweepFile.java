package org.potentia.sweep;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.potentia.model.BadInputException;

/**
 * The settings that a sweep crosses, as text, with the lines that they came from.
 *
 * @param path where they were read, and what relative paths among them start from
 */
record SweepFile(Path path, List<Axis> axes) {
  /** The key that names the models. Every other key is an option's name, without its dashes. */
  static final String MODEL = "model";

  /**
   * One setting.
   *
   * @param swept whether the results get a column for it
   */
  record Axis(String key, int line, boolean swept, List<Value> values) {}

  /**
   * One of a setting's values.
   *
   * @param text as it would follow the option on a command line; null leaves the option out
   * @param label how the results show it
   */
  record Value(@Nullable String text, String label, int line) {
    Value(String text, int line) {
      this(text, text, line);
    }
  }

  /**
   * Reads a YAML file, in Potentia's own dialect or in POWERplay's.
   *
   * @throws BadInputException with the line, if it does not describe a sweep
   */
  static SweepFile read(Path path) {
    Yaml yaml = Yaml.read(path);
    return new SweepFile(
        path,
        PowerplayDialect.recognises(yaml)
            ? new PowerplayDialect(yaml).axes()
            : new PlainDialect(yaml).axes());
  }

  /** The file itself, and each of its values as a path beside it. Most of those name nothing. */
  List<File> possibleInputs() {
    List<File> files = new ArrayList<>(List.of(path.toFile()));
    for (Axis axis : axes) {
      for (Value value : axis.values()) {
        var named = new File(String.valueOf(value.text()));
        files.add(
            named.isAbsolute() ? named : new File(path.toFile().getParent(), named.getPath()));
      }
    }
    return files;
  }

  /** A fault at one of the file's lines; line 0 stands for the whole file. */
  BadInputException fault(int line, String message) {
    return new BadInputException(message).at(path.toString(), line);
  }
}
