package org.potentia.internal.report.chart;

import java.awt.image.BufferedImage;
import java.awt.image.DataBuffer;
import java.awt.image.IndexColorModel;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.function.IntUnaryOperator;
import javax.imageio.ImageIO;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** A map's cells as one embedded image, since a shape for each would stall a browser. */
final class CellImage {
  static final int BLANK = 255;
  static final int WALL = 254;
  static final int ABSORBING = 253;
  private static final int LIGHTEST = 252;

  private CellImage() {}

  /** The shade for a share of the way along the ramp. */
  static int shade(double share) {
    return (int) Math.round(share * LIGHTEST);
  }

  /**
   * A PNG image as a {@code data:} address.
   *
   * @param size a cell's side in pixels; more than one keeps edges sharp in viewers that smooth
   */
  static String encode(Cells cells, int size, ColorScale.Ramp ramp, IntUnaryOperator shadeOfCell) {
    int width = cells.columns() * size;
    var image =
        new BufferedImage(
            width, cells.rows() * size, BufferedImage.TYPE_BYTE_INDEXED, palette(ramp));
    byte[] line = new byte[width];
    for (int y = 0; y < image.getHeight(); y++) {
      for (int x = 0; x < width && y % size == 0; x++) {
        line[x] = (byte) shadeOfCell.applyAsInt(cells.index(y / size, x / size));
      }
      image.getRaster().setDataElements(0, y, width, 1, line);
    }
    var bytes = new ByteArrayOutputStream();
    try (var out = new MemoryCacheImageOutputStream(bytes)) {
      ImageIO.write(image, "png", out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return "data:image/png;base64," + Base64.getEncoder().encodeToString(bytes.toByteArray());
  }

  private static IndexColorModel palette(ColorScale.Ramp ramp) {
    int[] colors = new int[BLANK + 1];
    for (int shade = 0; shade <= LIGHTEST; shade++) {
      colors[shade] = ramp.at((double) shade / LIGHTEST);
    }
    colors[WALL] = Colors.WALL;
    colors[ABSORBING] = ramp.absorbing();
    colors[BLANK] = 0xffffff;
    return new IndexColorModel(
        Byte.SIZE, colors.length, colors, 0, false, -1, DataBuffer.TYPE_BYTE);
  }
}
