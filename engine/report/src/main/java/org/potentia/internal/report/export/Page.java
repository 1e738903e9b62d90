package org.potentia.internal.report.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import org.potentia.internal.report.chart.Medium;
import org.potentia.internal.store.SafeFiles;
import org.potentia.internal.table.JsonText;

/**
 * Figures as one HTML file that needs no network. Everything that a user wrote goes in as deflated
 * JSON in Base64, which cannot be mistaken for markup; the page unpacks a view when it is shown.
 */
public final class Page {
  private static final int VIEWS_AT_ONCE = 32;

  private Page() {}

  /** The page, with the facts of the run at its foot. */
  public static SafeFiles.Content of(
      String title, Map<String, ?> facts, List<Figure> figures, Medium medium) {
    List<Object> outlines = figures.stream().map(Page::outline).toList();
    String contents = JsonText.line(List.of(title, facts, outlines)).text();
    List<Figure.View> views = figures.stream().flatMap(figure -> figure.views().stream()).toList();
    return SafeFiles.text(
        out -> {
          out.write(Scripts.read("head.html"));
          writeData("contents", packed(contents), out);
          writeViews(views, medium, out);
          out.write("<script>" + Scripts.charts() + Scripts.read("page.js") + "</script>\n");
        });
  }

  private static void writeViews(List<Figure.View> views, Medium medium, Writer out)
      throws IOException {
    int written = 0;
    while (written < views.size()) {
      List<String> batch =
          views.subList(written, Math.min(views.size(), written + VIEWS_AT_ONCE)).parallelStream()
              .map(view -> packed(view.chart().get().json(medium)))
              .toList();
      for (String view : batch) {
        writeData("view-" + written++, view, out);
      }
    }
  }

  private static Object outline(Figure figure) {
    var outline = new LinkedHashMap<String, Object>();
    outline.put("name", figure.name());
    outline.put("caption", figure.caption());
    outline.put("settings", figure.views().stream().map(Figure.View::setting).toList());
    return outline;
  }

  private static String packed(String json) {
    var packed = new ByteArrayOutputStream();
    try (var deflater = new Deflater(Deflater.BEST_SPEED);
        var out = new DeflaterOutputStream(packed, deflater, 1 << 14)) {
      out.write(json.getBytes(UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return Base64.getEncoder().encodeToString(packed.toByteArray());
  }

  private static void writeData(String id, String packed, Writer out) throws IOException {
    out.append("<script type=\"application/zlib\" id=\"" + id + "\">")
        .append(packed)
        .write("</script>\n");
  }
}
