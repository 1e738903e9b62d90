package org.potentia.report;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.potentia.report.chart.Medium;
import org.potentia.report.export.Figure;
import org.potentia.report.export.Page;
import org.potentia.report.export.Pictures;
import org.potentia.store.StoredRun;

/** The figures of a folder that {@code --out} wrote. */
public final class Report {
  private final Path folder;
  private final List<Figure> figures = new ArrayList<>();
  private final Map<String, Object> facts = new LinkedHashMap<>();
  private Medium medium = Medium.PAGE;

  /** Reads the folder, which holds a run or a comparison of solvers. */
  public Report(Path folder) {
    this.folder = folder;
    StoredRun run = StoredRun.open(folder);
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
    if (first.has(Measure.POWER_H)) {
      figures.addAll(PairFigures.of(results));
    } else {
      figures.addAll(
          first.has(Measure.POWER) ? PowerFigures.of(results) : ActionFigures.of(results));
    }
    if (run.hasSamples()) {
      figures.addAll(new SampleFigures(results, run.folder()).figures());
    }
    return figures;
  }

  /** Whether the page's maps give their numbers on hover, as all but the largest do. */
  public boolean hasCellNumbers() {
    return medium == Medium.PAGE;
  }

  /** The most views that any figure has. */
  public int mostViews() {
    return figures.stream().mapToInt(figure -> figure.views().size()).max().orElse(0);
  }

  /**
   * Writes {@code report.html}, with every view of every figure, and at most so many views of each
   * under {@code figures}. Returns the files.
   */
  public List<Path> write(int pictures) throws IOException {
    Path page = folder.resolve("report.html");
    Page.write(
        "Potentia: " + folder.toAbsolutePath().normalize().getFileName(),
        facts,
        figures,
        medium,
        page);
    List<Path> files = new ArrayList<>(List.of(page));
    if (pictures > 0) {
      files.addAll(Pictures.write(figures, pictures, folder.resolve("figures")));
    }
    return files;
  }
}
