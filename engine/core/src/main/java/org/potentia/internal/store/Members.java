package org.potentia.internal.store;

import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.format.TextFiles;
import org.potentia.internal.table.JsonText;
import org.potentia.model.BadInputException;

/**
 * A JSON object in a stored file. Asking for a member that is absent, or of another type, throws
 * {@link BadInputException}.
 */
public record Members(Path file, Map<String, Object> map) {
  static final String VERSION_KEY = "format_version";
  static final int VERSION = 1;

  /** A new object that starts with the format's version. */
  public static Map<String, Object> versioned() {
    var map = new LinkedHashMap<String, Object>();
    map.put(VERSION_KEY, VERSION);
    return map;
  }

  /** Reads a file that began as {@link #versioned}. */
  public static Members read(Path file, String... skipped) {
    Members members;
    try {
      members = new Members(file, JsonText.read(file, skipped));
    } catch (IOException e) {
      throw TextFiles.unreadable(file, e);
    }
    members.requireNotLaterThanThis();
    if (members.version() != VERSION) {
      throw new BadInputException(file + ": Potentia did not write this; name another folder");
    }
    return members;
  }

  /** Empty unless this is a regular file that {@link #read} takes. */
  static Optional<Members> readIfOurs(Path file, String... skipped) {
    return parse(file, skipped).filter(json -> json.version() == VERSION);
  }

  /** Refuses a file in a later format, and passes any other. */
  static void requireNotLater(Path file) {
    parse(file, "jobs").ifPresent(Members::requireNotLaterThanThis);
  }

  private static Optional<Members> parse(Path file, String... skipped) {
    try {
      return SafeFiles.isPlainFile(file)
          ? Optional.of(new Members(file, JsonText.read(file, skipped)))
          : Optional.empty();
    } catch (IOException _) {
      return Optional.empty();
    }
  }

  private void requireNotLaterThanThis() {
    if (version() > VERSION) {
      throw new BadInputException(
          file + ": a later Potentia wrote this, in format " + version() + "; use that one");
    }
  }

  /** 0 for someone else's file. */
  private long version() {
    return map.get(VERSION_KEY) instanceof Number version ? version.longValue() : 0;
  }

  public boolean has(String key) {
    return map.containsKey(key);
  }

  public String text(String key) {
    return as(String.class, key, map.get(key));
  }

  public long whole(String key) {
    return as(Long.class, key, map.get(key));
  }

  /** NaN is written as null, which is read as no member. */
  public double number(String key) {
    return as(Number.class, key, map.getOrDefault(key, Double.NaN)).doubleValue();
  }

  public Members object(String key) {
    return object(key, map.get(key));
  }

  @SuppressWarnings("unchecked") // JsonText makes no other maps.
  private Members object(String key, @Nullable Object value) {
    return new Members(file, as(Map.class, key, value));
  }

  public List<String> texts(String key) {
    return list(key).stream().map(item -> as(String.class, key, item)).toList();
  }

  public List<Members> objects(String key) {
    return list(key).stream().map(item -> object(key, item)).toList();
  }

  private List<?> list(String key) {
    return as(List.class, key, map.get(key));
  }

  private <T> T as(Class<T> type, String key, @Nullable Object value) {
    if (value == null || !type.isInstance(value)) {
      throw damaged(key);
    }
    return type.cast(value);
  }

  public BadInputException damaged(String key) {
    return new BadInputException(file + ": '" + key + "' is missing or damaged; restore the file");
  }
}
