package org.potentia.internal.report.export;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.Writer;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import org.potentia.internal.report.chart.Medium;
import org.potentia.internal.table.JsonText;
import org.potentia.internal.table.Pipeline;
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

  private static final List<String> SCRIPTS =
      List.of("data.js", "maps.js", "figure.js", "table.js", "page.js");

  public void write(Writer out) throws IOException {
    out.write(Scripts.read("head.html"));
    List<String> columns = table.rows().isEmpty() ? List.of() : table.columns();
    List<Figure.View> views = figures.stream().flatMap(figure -> figure.views().stream()).toList();
    try (var packing = new Pipeline<String>(out::write)) {
      // A report that has lost its manifest is known by these three parts.
      packing.add(
          () ->
              data(
                  "contents", List.of(title, facts, figures.stream().map(Page::outline).toList())));
      packing.add(() -> data("setup", List.of(warnings, start, columns.size())));
      for (int i = 0; i < views.size(); i++) {
        int view = i;
        packing.add(() -> data("view-" + view, views.get(view).chart().get().document(medium)));
      }
      for (int i = 0; i < columns.size(); i++) {
        int column = i;
        packing.add(
            () -> data("column-" + column, TableColumns.packed(table, columns.get(column))));
      }
      packing.finish();
    }
    out.write("<script>" + Scripts.charts());
    for (String script : SCRIPTS) {
      out.write(Scripts.read(script));
    }
    out.write("</script>\n");
  }

  private static Object outline(Figure figure) {
    var outline = new LinkedHashMap<String, Object>();
    outline.put("name", figure.name());
    outline.put("caption", figure.caption());
    outline.put("settings", figure.views().stream().map(Figure.View::setting).toList());
    outline.put("variables", figure.variables());
    return outline;
  }

  private static String data(String id, Object document) throws IOException {
    var packed = new ByteArrayOutputStream();
    try (var deflater = new Deflater(Deflater.BEST_SPEED);
        var out = new DeflaterOutputStream(packed, deflater, 1 << 14)) {
      JsonText.writeLine(document, out);
    }
    return "<script type=\"application/zlib\" id=\""
        + id
        + "\">"
        + Base64.getEncoder().encodeToString(packed.toByteArray())
        + "</script>\n";
  }
}
