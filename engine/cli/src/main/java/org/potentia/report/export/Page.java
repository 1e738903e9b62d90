package org.potentia.report.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import org.potentia.table.JsonText;

/**
 * Figures as one HTML file that needs no network. Everything that a user wrote goes in as gzipped
 * JSON in Base64, which cannot be mistaken for markup; the page unpacks a view when it is shown.
 */
public final class Page {
  private Page() {}

  /** Writes the page, with the facts of the run at its foot. */
  public static void write(String title, Map<String, ?> facts, List<Figure> figures, Path file)
      throws IOException {
    var contents = new StringWriter();
    List<Object> outlines = figures.stream().map(Page::outline).toList();
    JsonText.write(List.of(title, facts, outlines), contents);
    try (Writer out = Files.newBufferedWriter(file)) {
      out.write(Scripts.read("head.html"));
      writeData("contents", contents.toString(), out);
      for (int figure = 0; figure < figures.size(); figure++) {
        List<Figure.View> views = figures.get(figure).views();
        for (int view = 0; view < views.size(); view++) {
          writeData("view-" + figure + "-" + view, views.get(view).chart().get().json(), out);
        }
      }
      out.write("<script>" + Scripts.charts() + Scripts.read("page.js") + "</script>\n");
    }
  }

  private static Object outline(Figure figure) {
    var outline = new LinkedHashMap<String, Object>();
    outline.put("name", figure.name());
    outline.put("caption", figure.caption());
    outline.put("settings", figure.views().stream().map(Figure.View::setting).toList());
    return outline;
  }

  private static void writeData(String id, String json, Writer out) throws IOException {
    var packed = new ByteArrayOutputStream();
    try (var gzip = new GZIPOutputStream(packed, 1 << 16)) {
      gzip.write(json.getBytes(UTF_8));
    }
    out.write("<script type=\"application/gzip\" id=\"" + id + "\">");
    out.write(Base64.getEncoder().encodeToString(packed.toByteArray()));
    out.write("</script>\n");
  }
}
