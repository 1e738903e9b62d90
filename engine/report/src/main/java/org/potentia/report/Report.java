package org.potentia.report;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.potentia.internal.report.ActionFigures;
import org.potentia.internal.report.BenchFigures;
import org.potentia.internal.report.PairFigures;
import org.potentia.internal.report.PlottedColumn;
import org.potentia.internal.report.PowerFigures;
import org.potentia.internal.report.Replay;
import org.potentia.internal.report.Result;
import org.potentia.internal.report.Results;
import org.potentia.internal.report.SampleFigures;
import org.potentia.internal.report.chart.Medium;
import org.potentia.internal.report.export.Figure;
import org.potentia.internal.report.export.Page;
import org.potentia.internal.report.export.Pictures;
import org.potentia.internal.store.ReportFolder;
import org.potentia.internal.store.StoredRun;
import org.potentia.model.BadInputException;
import org.potentia.rollout.Rollout;
import org.potentia.store.Permission;

/** Draws stored results and rollouts. */
public final class Report {
  private static final int ATTEMPTS = 5;

  private final Path folder;
  private final List<Figure> figures = new ArrayList<>();
  private final Map<String, Object> facts = new LinkedHashMap<>();
  private Medium medium = Medium.PAGE;

  /**
   * Draws a folder that holds a run or a comparison of solvers, as the command {@code report} does:
   * {@code report.html} has every view of every figure. Returns the files written.
   *
   * @param pictures the most views of each figure to save under {@code figures}
   * @param overwrite whether to replace a page or picture that the user made or changed
   */
  public static List<Path> write(
      Path folder, int pictures, boolean overwrite, Consumer<String> notes) throws IOException {
    BadInputException.require(pictures >= 0, "--pictures " + pictures + ": give 0 or more");
    Report report = of(folder);
    List<Path> files = report.draw(pictures, overwrite, notes);
    if (report.medium != Medium.PAGE) {
      notes.accept("to keep the page small, its maps show no numbers on hover");
    }
    int views = report.figures.stream().mapToInt(figure -> figure.views().size()).max().orElse(0);
    if (pictures > 0 && views > pictures) {
      notes.accept(
          "each figure is saved at no more than "
              + pictures
              + " of its slider positions; for all, add --pictures "
              + views);
    }
    return files;
  }

  /** The page that {@link #write} makes, as text. Nothing is written. */
  public static String page(Path folder, String title) throws IOException {
    Report report = of(folder);
    var page = new ByteArrayOutputStream();
    Page.of(title, report.facts, report.figures, report.medium).writeTo(page);
    return page.toString(StandardCharsets.UTF_8);
  }

  /**
   * Writes a rollout as a {@code .gif}, or as an {@code .html} page with a slider over the steps.
   *
   * @param modelName shown under the title
   */
  public static void animate(Rollout rollout, String modelName, Path file, Permission permission)
      throws IOException {
    Replay.check(file, rollout.steps(), permission);
    new Replay(rollout, modelName).write(file);
  }

  private static Report of(Path folder) throws IOException {
    for (int attempt = 1; ; attempt++) {
      try {
        return new Report(StoredRun.open(folder));
      } catch (BadInputException e) {
        // A sweep that is still going may have renewed its table since its record was read.
        if (attempt == ATTEMPTS || !StoredRun.isLive(folder)) {
          throw e;
        }
      }
    }
  }

  private Report(StoredRun run) {
    this.folder = run.folder();
    if (run.command().equals("bench")) {
      figures.addAll(BenchFigures.read(run).figures());
    } else {
      Results results = Results.of(run);
      figures.addAll(figuresOf(results, run));
      medium = Medium.pageOf(results.rowsOnMaps());
    }
    facts.putAll(run.facts());
    facts.remove("settings");
    facts.putAll(run.settings());
    figures.removeIf(figure -> figure.views().isEmpty());
  }

  private static List<Figure> figuresOf(Results results, StoredRun run) {
    Result first = results.all().getFirst();
    var figures = new ArrayList<Figure>();
    if (first.has(PlottedColumn.POWER_H)) {
      figures.addAll(PairFigures.of(results));
    } else {
      figures.addAll(
          first.has(PlottedColumn.POWER) ? PowerFigures.of(results) : ActionFigures.of(results));
    }
    if (run.hasSamples()) {
      figures.addAll(new SampleFigures(results, run.folder()).figures());
    }
    return figures;
  }

  private List<Path> draw(int pictures, boolean overwrite, Consumer<String> notes)
      throws IOException {
    try (var into = new ReportFolder(folder, new Permission(overwrite, List.of()))) {
      Path page = into.claimPage();
      List<Path> files = new ArrayList<>(List.of(page));
      files.addAll(new Pictures(figures, pictures, into).draw());
      String title = "Potentia: " + folder.toAbsolutePath().normalize().getFileName();
      into.add(page, Page.of(title, facts, figures, medium));
      into.commit().ifPresent(kept -> notes.accept("the earlier report is in " + kept));
      return files;
    }
  }
}
