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
import java.util.function.Function;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import org.potentia.internal.report.chart.Medium;
import org.potentia.internal.table.JsonText;
import org.potentia.table.Table;

/**
 * Figures as one HTML file that needs no network. Everything that a user wrote goes in as deflated
 * JSON in Base64, which cannot be mistaken for markup; the page unpacks a view when it is shown.
 *
 * @param facts listed at its foot
 * @param table shown beneath the figures, unless it has no rows
 * @param warnings shown above them
 * @param start the position at which a control starts, by its name
 */
public record Page(
    String title,
    Map<String, ?> facts,
    List<Figure> figures,
    Medium medium,
    Table table,
    List<String> warnings,
    Map<String, String> start) {
  private static final int VIEWS_AT_ONCE = 32;
  private static final List<String> SCRIPTS =
      List.of("data.js", "maps.js", "figure.js", "table.js", "page.js");

  public void write(Writer out) throws IOException {
    out.write(Scripts.read("head.html"));
    // A report that has lost its manifest is known by these three parts.
    writeData(
        "contents",
        packed(List.of(title, facts, figures.stream().map(Page::outline).toList())),
        out);
    List<String> columns = table.rows().isEmpty() ? List.of() : table.columns();
    writeData("setup", packed(List.of(warnings, start, columns.size())), out);
    List<Figure.View> views = figures.stream().flatMap(figure -> figure.views().stream()).toList();
    writeAll(
        "view-", views, view -> packed(new JsonText.Line(view.chart().get().json(medium))), out);
    writeAll("column-", columns, column -> packed(TableColumns.packed(table, column)), out);
    out.write("<script>" + Scripts.charts());
    for (String script : SCRIPTS) {
      out.write(Scripts.read(script));
    }
    out.write("</script>\n");
  }

  private static <T> void writeAll(
      String prefix, List<T> items, Function<T, String> pack, Writer out) throws IOException {
    int written = 0;
    while (written < items.size()) {
      List<T> batch = items.subList(written, Math.min(items.size(), written + VIEWS_AT_ONCE));
      for (String packed : batch.parallelStream().map(pack).toList()) {
        writeData(prefix + written++, packed, out);
      }
    }
  }

  private static Object outline(Figure figure) {
    var outline = new LinkedHashMap<String, Object>();
    outline.put("name", figure.name());
    outline.put("caption", figure.caption());
    outline.put("settings", figure.views().stream().map(Figure.View::setting).toList());
    outline.put("variables", figure.variables());
    return outline;
  }

  private static String packed(Object document) {
    var packed = new ByteArrayOutputStream();
    try (var deflater = new Deflater(Deflater.BEST_SPEED);
        var out = new DeflaterOutputStream(packed, deflater, 1 << 14)) {
      out.write(JsonText.line(document).text().getBytes(UTF_8));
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
