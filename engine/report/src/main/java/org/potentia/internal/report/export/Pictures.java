package org.potentia.internal.report.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.potentia.internal.store.PictureNames;
import org.potentia.internal.store.ReportFolder;
import org.potentia.internal.table.Pipeline;

/** Figures as SVG and PNG files. */
public final class Pictures {
  /** A PNG has this many pixels to one of the page's, which is enough for print. */
  private static final int PNG_SCALE = 2;

  private record Picture(Figure.View view, Path png, Path svg) {}

  /** A picture on its way, as a chart or as pixels. */
  private record Stage<T>(Picture picture, T content) {}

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
  public List<Path> draw(SvgRenderer renderer) throws IOException {
    // Only one thread can render, so others make its charts, and paint what it has rendered.
    try (var painting =
            new Pipeline<Stage<ByteArrayOutputStream>>(
                png -> folder.add(png.picture.png, png.content::writeTo));
        var charting =
            new Pipeline<Stage<String>>(
                chart -> {
                  String svg = renderer.render(chart.content);
                  painting.add(() -> new Stage<>(chart.picture, png(svg)));
                  folder.add(chart.picture.svg, out -> out.write(svg.getBytes(UTF_8)));
                })) {
      for (Picture picture : pictures) {
        charting.add(() -> new Stage<>(picture, SvgRenderer.json(picture.view.chart().get())));
      }
      charting.finish();
      painting.finish();
    }
    return pictures.stream().flatMap(picture -> Stream.of(picture.png, picture.svg)).toList();
  }

  private static ByteArrayOutputStream png(String svg) throws IOException {
    var bytes = new ByteArrayOutputStream();
    try (var out = new MemoryCacheImageOutputStream(bytes)) {
      ImageIO.write(Painter.paint(svg, PNG_SCALE), "png", out);
    }
    return bytes;
  }
}
