package org.potentia.internal.report.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.weisj.jsvg.SVGDocument;
import com.github.weisj.jsvg.parser.LoaderContext;
import com.github.weisj.jsvg.parser.SVGLoader;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Map;
import java.util.Objects;

/** Turns SVG into pixels. */
final class Painter {
  private static final Map<RenderingHints.Key, Object> HINTS =
      Map.of(
          RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON,
          RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE,
          RenderingHints.KEY_INTERPOLATION, RenderingHints.VALUE_INTERPOLATION_NEAREST_NEIGHBOR);

  static {
    // Otherwise Java opens the display, and fails where one is named but cannot be reached.
    System.setProperty("java.awt.headless", "true");
  }

  private Painter() {}

  /** One at a time, since JSVG's cache of fonts is not safe for threads. */
  static synchronized BufferedImage paint(String svg, int scale) throws IOException {
    checkFonts();
    var in = new ByteArrayInputStream(svg.getBytes(UTF_8));
    SVGDocument document =
        Objects.requireNonNull(new SVGLoader().load(in, null, LoaderContext.createDefault()));
    int width = scale * (int) document.size().width;
    int height = scale * (int) document.size().height;
    var image = new BufferedImage(width, height, BufferedImage.TYPE_3BYTE_BGR);
    Graphics2D graphics = image.createGraphics();
    graphics.addRenderingHints(HINTS);
    graphics.scale(scale, scale);
    document.render(null, graphics);
    graphics.dispose();
    return image;
  }

  /** Slim server images lack fonts, which Java reports in several ways, none of them clear. */
  private static void checkFonts() throws IOException {
    try {
      new Font(Font.SANS_SERIF, Font.PLAIN, 1).canDisplay('a');
    } catch (InternalError | LinkageError | RuntimeException e) {
      throw new IOException("PNG and GIF files need a font; install fontconfig and DejaVu Sans", e);
    }
  }
}
