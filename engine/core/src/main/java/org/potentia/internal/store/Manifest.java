package org.potentia.internal.store;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.apache.commons.io.function.IOFunction;
import org.potentia.store.Permission;

/**
 * The files that Potentia wrote in a folder, with their checksums. A file is its <em>own</em> while
 * it has one of them, and the user's otherwise. A report has a manifest apart from the run's,
 * because it may be written while the run goes on.
 */
public final class Manifest {
  private static final String FILES = "files";

  /** A manifest from elsewhere must not lead out of its folder. */
  private static final Pattern NAME = Pattern.compile("(figures/)?\\w[\\w.-]*");

  private final Path root;
  private final Path file;
  private final boolean stored;
  private final SortedMap<String, List<String>> checksums = new TreeMap<>();

  public static Manifest ofRun(RunPaths layout) throws IOException {
    return new Manifest(layout, layout.runManifest(), UnlistedFiles::ofRun);
  }

  static Manifest ofReport(RunPaths layout) throws IOException {
    return new Manifest(layout, layout.reportManifest(), UnlistedFiles::ofReport);
  }

  /** Takes the way to find the files of a folder that has no manifest. */
  private Manifest(RunPaths layout, Path file, IOFunction<RunPaths, List<Path>> unlisted)
      throws IOException {
    this.root = layout.root();
    this.file = file;
    Optional<Members> written = Members.readIfOurs(file).filter(json -> json.has(FILES));
    this.stored = written.isPresent();
    if (written.isPresent()) {
      Members files = written.get().object(FILES);
      files.map().keySet().stream()
          .filter(NAME.asMatchPredicate())
          .forEach(name -> checksums.put(name, files.texts(name)));
    } else {
      for (Path found : unlisted.apply(layout)) {
        checksums.put(name(found), List.of(Checksum.of(found).toString()));
      }
    }
  }

  /** If not, its files were known by their content, and edits to them may have gone unseen. */
  boolean isStored() {
    return stored;
  }

  /** Refuses a file of the user's under the manifest's own name. */
  void requireWritable() {
    if (!stored && SafeFiles.isTaken(file)) {
      throw SafeFiles.inTheWay(file);
    }
  }

  private String name(Path path) {
    return root.relativize(path).toString().replace(File.separatorChar, '/');
  }

  boolean owns(Path path) throws IOException {
    return !present(path).isEmpty();
  }

  /** The file's checksum if it is Potentia's own; otherwise nothing. */
  private List<String> present(Path path) throws IOException {
    String name = name(path);
    List<String> known = checksums.get(name);
    if (known == null
        || !SafeFiles.isPlainFile(path)
        || (name.contains("/") && Files.isSymbolicLink(path.resolveSibling("")))) {
      return List.of();
    }
    String checksum = Checksum.of(path).toString();
    return known.contains(checksum) ? List.of(checksum) : List.of();
  }

  /** Its own files, but for one that is not asked about. */
  public List<Path> files(Path... ignored) throws IOException {
    List<Path> own = new ArrayList<>();
    for (String name : checksums.keySet()) {
      Path path = root.resolve(name);
      if (!List.of(ignored).contains(path) && owns(path)) {
        own.add(path);
      }
    }
    return own;
  }

  /** Refuses unless a file of this name may be written. */
  void claim(Path path, Permission permission) throws IOException {
    if (owns(path)) {
      permission.requireNoInput(path);
    } else {
      permission.require(
          path,
          checksums.containsKey(name(path))
              ? "this has changed since Potentia wrote it; move it"
              : "Potentia has no record of writing this; move it");
    }
  }

  /**
   * Puts drafts in their files' places, in order. Each is first listed beside the file that it
   * replaces, so that whichever a kill leaves is known.
   */
  void commit(List<Draft> drafts, Permission permission) throws IOException {
    checksums.keySet().removeIf(name -> !SafeFiles.isTaken(root.resolve(name)));
    for (Draft draft : drafts) {
      List<String> known = new ArrayList<>(present(draft.file()));
      if (known.isEmpty()) {
        claim(draft.file(), permission);
      }
      known.add(draft.checksum().toString());
      checksums.put(name(draft.file()), known);
    }
    Map<String, Object> json = Members.versioned();
    json.put(FILES, checksums);
    SafeFiles.write(file, SafeFiles.json(json));
    for (Draft draft : drafts) {
      draft.commit();
    }
  }
}
