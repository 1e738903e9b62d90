package org.potentia.internal.report.export;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageTypeSpecifier;
import javax.imageio.ImageWriter;
import javax.imageio.metadata.IIOMetadata;
import javax.imageio.metadata.IIOMetadataNode;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** Views of one width as the frames of a GIF that loops. */
public final class Animation {
  private static final String FORMAT = "javax_imageio_gif_image_1.0";
  private static final int CENTISECONDS_A_FRAME = 40;
  private static final int CENTISECONDS_AT_END = 200;

  private Animation() {}

  public static void write(List<Figure.View> frames, OutputStream bytes) throws IOException {
    var renderer = new SvgRenderer();
    // Frames differ in their lines of text.
    int height =
        frames.stream().mapToInt(frame -> frame.chart().get().pictureHeight()).max().orElse(0);
    ImageWriter writer = ImageIO.getImageWritersByFormatName("gif").next();
    try (var out = new MemoryCacheImageOutputStream(bytes)) {
      writer.setOutput(out);
      writer.prepareWriteSequence(null);
      for (int i = 0; i < frames.size(); i++) {
        BufferedImage image =
            Painter.paint(
                renderer.render(SvgRenderer.json(frames.get(i).chart().get().atLeast(height))), 1);
        IIOMetadata metadata = writer.getDefaultImageMetadata(new ImageTypeSpecifier(image), null);
        var root = new IIOMetadataNode(FORMAT);
        root.appendChild(
            delay(i == frames.size() - 1 ? CENTISECONDS_AT_END : CENTISECONDS_A_FRAME));
        if (i == 0) {
          root.appendChild(loopForever());
        }
        metadata.mergeTree(FORMAT, root);
        writer.writeToSequence(new IIOImage(image, null, metadata), null);
      }
      writer.endWriteSequence();
    } finally {
      writer.dispose();
    }
  }

  private static IIOMetadataNode delay(int centiseconds) {
    var control = new IIOMetadataNode("GraphicControlExtension");
    control.setAttribute("disposalMethod", "none");
    control.setAttribute("userInputFlag", "FALSE");
    control.setAttribute("transparentColorFlag", "FALSE");
    control.setAttribute("transparentColorIndex", "0");
    control.setAttribute("delayTime", Integer.toString(centiseconds));
    return control;
  }

  private static IIOMetadataNode loopForever() {
    var loop = new IIOMetadataNode("ApplicationExtension");
    loop.setAttribute("applicationID", "NETSCAPE");
    loop.setAttribute("authenticationCode", "2.0");
    loop.setUserObject(new byte[] {1, 0, 0});
    var extensions = new IIOMetadataNode("ApplicationExtensions");
    extensions.appendChild(loop);
    return extensions;
  }
}
