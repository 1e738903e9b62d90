package org.potentia.report;

import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.commons.io.function.Uncheck;
import org.potentia.internal.report.Contents;
import org.potentia.internal.report.Replay;
import org.potentia.internal.report.ReportOptions;
import org.potentia.internal.report.export.Figure;
import org.potentia.internal.report.export.Page;
import org.potentia.internal.report.export.Pictures;
import org.potentia.internal.report.export.SvgRenderer;
import org.potentia.internal.store.ReportFolder;
import org.potentia.internal.store.SafeFiles;
import org.potentia.model.BadInputException;
import org.potentia.model.Model;
import org.potentia.rollout.Rollout;
import org.potentia.store.Permission;
import org.potentia.store.StoredRun;
import org.potentia.table.Table;

/**
 * Draws results and rollouts.
 *
 * <p>A map of options has those of the command {@code report} as its keys: {@code pictures}, {@code
 * overwrite}, {@code states}, {@code at}, {@code range} and {@code difference}. A value is text as
 * on the command line, or a number, list or map that stands for it.
 */
public final class Report {
  private static final int ATTEMPTS = 5;

  private Report() {}

  /**
   * Draws a folder that holds a run or a comparison of solvers, as the command {@code report} does:
   * {@code report.html} has every view of every figure. Returns the files written.
   */
  public static List<Path> write(Path folder, Map<String, ?> options, Consumer<String> notes)
      throws IOException {
    var asked = new ReportOptions(options);
    SvgRenderer renderer = asked.savesPictures() ? new SvgRenderer() : null;
    Contents contents = read(folder, asked);
    List<Figure> figures = contents.pictures();
    int most = contents.mostPictures();
    List<Path> files = new ArrayList<>();
    try (var into = new ReportFolder(folder, new Permission(asked.overwrite(), List.of()))) {
      files.add(into.claimPage());
      var pictures = new Pictures(figures, most, into);
      String title = "Potentia: " + folder.toAbsolutePath().normalize().getFileName();
      into.add(files.getFirst(), SafeFiles.text(contents.page(title)::write));
      if (renderer != null) {
        files.addAll(pictures.draw(renderer));
      }
      into.commit().ifPresent(kept -> notes.accept("the earlier report is in " + kept));
    }
    contents.notes().forEach(notes);
    int views = figures.stream().mapToInt(figure -> figure.views().size()).max().orElse(0);
    if (most > 0 && views > most) {
      notes.accept(
          "each figure is saved at no more than %d of its slider positions; choose them with --at, or for all, add --pictures %d"
              .formatted(most, views));
    }
    return files;
  }

  /**
   * The same, with two of the options.
   *
   * @param pictures the most views of each figure to save under {@code figures}
   * @param overwrite whether to replace a page or picture that the user made or changed
   */
  public static List<Path> write(
      Path folder, int pictures, boolean overwrite, Consumer<String> notes) throws IOException {
    return write(folder, Map.of("pictures", pictures, "overwrite", overwrite), notes);
  }

  /** The page that {@link #write} makes, as text. Nothing is written. */
  public static String page(Path folder, String title, Map<String, ?> options) throws IOException {
    return text(read(folder, new ReportOptions(options)).page(title));
  }

  /**
   * The page of a table that {@link org.potentia.Power} gave for a model.
   *
   * @param settings those that the table was made with, by key, for the figures to state; {@code
   *     model} names the model
   */
  public static String page(
      Table table, Model model, Map<String, ?> settings, String title, Map<String, ?> options) {
    return text(Contents.of(table, model, settings, new ReportOptions(options)).page(title));
  }

  private static String text(Page page) {
    var text = new StringWriter();
    Uncheck.run(() -> page.write(text));
    return text.toString();
  }

  /**
   * Writes a rollout as a {@code .gif}, or as an {@code .html} page that plays it and steps through
   * it.
   *
   * @param modelName shown under the title
   */
  public static void animate(Rollout rollout, String modelName, Path file, Permission permission)
      throws IOException {
    Replay.check(file, rollout.steps(), permission);
    new Replay(rollout, modelName, Map.of()).write(file);
  }

  private static Contents read(Path folder, ReportOptions options) throws IOException {
    for (int attempt = 1; ; attempt++) {
      try {
        return Contents.of(StoredRun.open(folder), options);
      } catch (BadInputException e) {
        // A sweep that is still going may have renewed its table since its record was read.
        if (attempt == ATTEMPTS || !StoredRun.isLive(folder)) {
          throw e;
        }
      }
    }
  }
}
