package org.potentia.internal.report.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import javax.imageio.ImageIO;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.potentia.internal.store.PictureNames;
import org.potentia.internal.store.ReportFolder;

/** Figures as SVG and PNG files. */
public final class Pictures {
  /** A PNG has this many pixels to one of the page's, which is enough for print. */
  private static final int PNG_SCALE = 2;

  private record Picture(Figure.View view, Path png, Path svg) {}

  private record Painting(Path file, ForkJoinTask<ByteArrayOutputStream> bytes) {}

  private final ReportFolder folder;
  private final List<Picture> pictures = new ArrayList<>();

  /** Claims the files for at most so many views of each figure. */
  public Pictures(List<Figure> figures, int most, ReportFolder folder) throws IOException {
    this.folder = folder;
    var names = new PictureNames();
    for (Figure figure : figures) {
      for (Figure.View view : Figure.spread(figure.views(), most)) {
        String name = names.next(figure.name(), view.setting());
        pictures.add(
            new Picture(
                view, folder.claimPicture(name + ".png"), folder.claimPicture(name + ".svg")));
      }
    }
  }

  /** Adds the pictures to the folder, and returns their files. */
  public List<Path> draw() throws IOException {
    List<Path> files = new ArrayList<>();
    if (pictures.isEmpty()) {
      return files;
    }
    Deque<Painting> paintings = new ArrayDeque<>();
    // Drawing takes a single thread, so others paint what it has drawn.
    try (var renderer = new SvgRenderer()) {
      for (Picture picture : pictures) {
        String svg = renderer.render(picture.view.chart().get());
        folder.add(picture.svg, out -> out.write(svg.getBytes(UTF_8)));
        paintings.add(new Painting(picture.png, ForkJoinPool.commonPool().submit(() -> png(svg))));
        files.addAll(List.of(picture.png, picture.svg));
        collect(paintings, 2 * ForkJoinPool.getCommonPoolParallelism());
      }
    }
    collect(paintings, 0);
    return files;
  }

  /** Waits for the oldest paintings, until no more than so many are in memory. */
  private void collect(Deque<Painting> paintings, int most) throws IOException {
    while (paintings.size() > most) {
      Painting oldest = paintings.removeFirst();
      folder.add(oldest.file, oldest.bytes.join()::writeTo);
    }
  }

  private static ByteArrayOutputStream png(String svg) throws IOException {
    var bytes = new ByteArrayOutputStream();
    try (var out = new MemoryCacheImageOutputStream(bytes)) {
      ImageIO.write(Painter.paint(svg, PNG_SCALE), "png", out);
    }
    return bytes;
  }
}
