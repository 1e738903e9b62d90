package org.potentia.internal.format.array;

import java.io.IOException;
import java.io.InputStream;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.potentia.model.BadInputException;

/** The members of an {@code .npz} archive, by the names that NumPy gives them. */
final class NpzArchive {
  private final ZipFile zip;
  private final Map<String, ZipEntry> members = new LinkedHashMap<>();
  private final Set<String> used = new HashSet<>();

  NpzArchive(ZipFile zip) {
    this.zip = zip;
    zip.stream().forEach(entry -> members.put(entry.getName().replaceFirst("\\.npy$", ""), entry));
  }

  String source() {
    return zip.getName();
  }

  boolean has(String name) {
    return members.containsKey(name);
  }

  /** The members that have not been asked for. */
  List<String> unused() {
    return members.keySet().stream().filter(name -> !used.contains(name)).toList();
  }

  NpyArray array(String name) throws IOException {
    used.add(name);
    return new NpyArray(source(), () -> open(name));
  }

  /** Empty unless the member holds real numbers. */
  List<Long> shape(String name) throws IOException {
    try (InputStream in = open(name)) {
      return NpyHeader.read(in, name).shape();
    } catch (BadInputException _) {
      return List.of();
    }
  }

  InputStream open(String name) throws IOException {
    ZipEntry entry = members.get(name);
    if (entry == null) {
      throw new BadInputException(source() + ": the array '" + name + "' is missing; add it");
    }
    return zip.getInputStream(entry);
  }
}
