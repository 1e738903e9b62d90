package org.potentia.report;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.potentia.report.export.Figure;
import org.potentia.report.export.Page;
import org.potentia.report.export.Pictures;
import org.potentia.store.StoredRun;

/** The figures of a folder that {@code --out} wrote. */
public final class Report {
  private final StoredRun run;
  private final List<Figure> figures;

  /** Reads the folder. */
  public Report(Path folder) {
    run = StoredRun.open(folder);
    figures = figuresOf(run).stream().filter(figure -> !figure.views().isEmpty()).toList();
  }

  private static List<Figure> figuresOf(StoredRun run) {
    if (run.command().equals("bench")) {
      return new BenchFigures(run.table(), "").figures();
    }
    Results results = Results.of(run);
    Result first = results.all().getFirst();
    if (first.has(Measure.POWER_H)) {
      return PairFigures.of(results);
    }
    var figures =
        new ArrayList<>(
            first.has(Measure.POWER) ? PowerFigures.of(results) : ActionFigures.of(results));
    if (run.hasSamples()) {
      figures.addAll(new SampleFigures(results, run.folder()).figures());
    }
    return figures;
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
    List<Path> files = new ArrayList<>(List.of(writePage()));
    if (pictures > 0) {
      files.addAll(Pictures.write(figures, pictures, run.folder().resolve("figures")));
    }
    return files;
  }

  private Path writePage() throws IOException {
    Path file = run.folder().resolve("report.html");
    Map<String, Object> facts = new LinkedHashMap<>(run.facts());
    facts.remove("settings");
    facts.putAll(run.settings());
    Path name = run.folder().toAbsolutePath().normalize().getFileName();
    Page.write("Potentia " + run.command() + ": " + name, facts, figures, file);
    return file;
  }
}
