package org.potentia.internal.store;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.IOUtils;
import org.potentia.store.Permission;

/**
 * Writes a report into a run's folder: all of its files, or none. It takes no lock, so the run may
 * still be going.
 */
public final class ReportFolder implements Closeable {
  private final RunPaths layout;
  private final Permission permission;
  private final Manifest manifest;
  private final List<Draft> drafts = new ArrayList<>();
  private boolean hasPictures;

  public ReportFolder(Path root, Permission permission) throws IOException {
    this.layout = new RunPaths(root);
    this.permission = permission;
    this.manifest = Manifest.ofReport(layout);
    manifest.requireWritable();
  }

  /** The page's place. Like {@link #claimPicture}, refuses one that is not to be replaced. */
  public Path claimPage() throws IOException {
    manifest.claim(layout.page(), permission);
    return layout.page();
  }

  /** The place for a picture with this name and extension. */
  public Path claimPicture(String name) throws IOException {
    SafeFiles.requireFolderOrNothing(layout.figures());
    manifest.claim(layout.picture(name), permission);
    return layout.picture(name);
  }

  /** Prepares a file that has been claimed. */
  public void add(Path file, SafeFiles.Content content) throws IOException {
    if (!hasPictures && file.startsWith(layout.figures())) {
      hasPictures = true;
      SafeFiles.makeFolder(layout.figures());
      Draft.tidy(layout.figures());
    }
    drafts.add(Draft.of(file, content));
    // Drawing takes long enough to be interrupted.
    drafts.getLast().temporary().toFile().deleteOnExit();
  }

  /**
   * Puts the files in their places. A report with no manifest may have been edited, so it is kept.
   *
   * @return where such a report now is
   */
  public Optional<Path> commit() throws IOException {
    Optional<Path> kept = Earlier.keep(layout, manifest.isStored() ? List.of() : manifest.files());
    manifest.commit(drafts, permission);
    return kept;
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(drafts.toArray(Closeable[]::new));
  }
}
