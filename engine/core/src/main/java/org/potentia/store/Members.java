package org.potentia.store;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.potentia.format.TextFiles;
import org.potentia.model.BadInputException;
import org.potentia.table.JsonText;

/** A stored JSON object. A member that is absent, or of another type, reads as empty. */
record Members(Map<String, Object> map) {
  static final String VERSION_KEY = "format_version";
  static final int VERSION = 1;

  /** A new object that starts with the format's version. */
  static Map<String, Object> versioned() {
    var map = new LinkedHashMap<String, Object>();
    map.put(VERSION_KEY, VERSION);
    return map;
  }

  /** Reads a file that began as {@link #versioned}. */
  static Members read(Path file, String... skipped) {
    Members members;
    try {
      members = new Members(JsonText.read(file, skipped));
    } catch (IOException e) {
      throw TextFiles.unreadable(file, e);
    }
    members.requireNotLaterThanThis(file);
    if (members.whole(VERSION_KEY) != VERSION) {
      throw new BadInputException(file + ": Potentia did not write this; name another folder");
    }
    return members;
  }

  /** Empty unless this is a regular file that {@link #read} takes. */
  static Optional<Members> readIfOurs(Path file, String... skipped) {
    return parse(file, skipped).filter(json -> json.whole(VERSION_KEY) == VERSION);
  }

  /** Refuses a file in a later format, and passes any other. */
  static void requireNotLater(Path file) {
    parse(file, "jobs").ifPresent(json -> json.requireNotLaterThanThis(file));
  }

  private static Optional<Members> parse(Path file, String... skipped) {
    try {
      return Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)
          ? Optional.of(new Members(JsonText.read(file, skipped)))
          : Optional.empty();
    } catch (IOException _) {
      return Optional.empty();
    }
  }

  private void requireNotLaterThanThis(Path file) {
    long version = whole(VERSION_KEY);
    if (version > VERSION) {
      throw new BadInputException(
          file + ": a later Potentia wrote this, in format " + version + "; use that one");
    }
  }

  static Members of(Object value) {
    var map = new LinkedHashMap<String, Object>();
    if (value instanceof Map<?, ?> members) {
      members.forEach((key, member) -> map.put(String.valueOf(key), member));
    }
    return new Members(map);
  }

  String text(String key) {
    return map.get(key) instanceof String text ? text : "";
  }

  long whole(String key) {
    return map.get(key) instanceof Number number ? number.longValue() : 0;
  }

  double number(String key) {
    return map.get(key) instanceof Number number ? number.doubleValue() : Double.NaN;
  }

  Members object(String key) {
    return of(map.getOrDefault(key, Map.of()));
  }

  List<?> list(String key) {
    return map.get(key) instanceof List<?> items ? items : List.of();
  }
}
