package org.potentia.report.export;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import javax.imageio.ImageIO;

/** Figures as SVG and PNG files. */
public final class Pictures {
  /** A PNG has this many pixels to one of the page's, which is enough for print. */
  private static final int PNG_SCALE = 2;

  private static final int LONGEST_NAME = 100;

  private Pictures() {}

  /** Writes at most so many views of each figure, and returns the files. */
  public static List<Path> write(List<Figure> figures, int most, Path folder) throws IOException {
    Files.createDirectories(folder);
    List<Path> files = new ArrayList<>();
    List<ForkJoinTask<?>> paintings = new ArrayList<>();
    Set<String> taken = new HashSet<>();
    // Drawing takes a single thread, so others paint what it has drawn.
    try (var renderer = new SvgRenderer()) {
      for (Figure figure : figures) {
        for (Figure.View view : Figure.spread(figure.views(), most)) {
          String name = fileName(figure, view, taken);
          Path svg = folder.resolve(name + ".svg");
          Path png = folder.resolve(name + ".png");
          Files.writeString(svg, renderer.render(view.chart().get()));
          paintings.add(ForkJoinPool.commonPool().submit(() -> paint(svg, png)));
          files.addAll(List.of(png, svg));
        }
      }
    }
    paintings.forEach(ForkJoinTask::join);
    return files;
  }

  private static void paint(Path svg, Path png) {
    try {
      ImageIO.write(Painter.paint(Files.readString(svg), PNG_SCALE), "png", png.toFile());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A value without its folders, or the brackets around it. */
  private static String word(String value) {
    return value.substring(value.lastIndexOf('/') + 1).replaceAll("^[(\\[]|[)\\]]$", "");
  }

  /** A name that is safe on every file system, and new even to one that ignores letter case. */
  private static String fileName(Figure figure, Figure.View view, Set<String> taken) {
    var words = new StringBuilder(figure.name());
    view.setting()
        .forEach((key, value) -> words.append('_').append(key).append('-').append(word(value)));
    String safe = words.toString().toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9._-]+", "-");
    String stem = safe.substring(0, Math.min(safe.length(), LONGEST_NAME));
    String name = stem;
    for (int copy = 2; !taken.add(name); copy++) {
      name = stem + "_" + copy;
    }
    return name;
  }
}
