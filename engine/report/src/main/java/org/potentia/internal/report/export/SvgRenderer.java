package org.potentia.internal.report.export;

import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.ScriptableObject;
import org.potentia.internal.report.chart.Chart;
import org.potentia.internal.report.chart.Medium;
import org.potentia.internal.table.JsonText;
import org.potentia.internal.table.Pipeline;

/** Runs ECharts without a browser, for one thread at a time. */
public final class SvgRenderer {
  private final CompletableFuture<ScriptableObject> scope;

  /** Loads ECharts on another thread, since that takes half a second. */
  public SvgRenderer() {
    scope = CompletableFuture.supplyAsync(SvgRenderer::load);
  }

  private static ScriptableObject load() {
    try (Context context = enter()) {
      // This has no way to reach Java.
      ScriptableObject scope = context.initSafeStandardObjects();
      context.evaluateString(scope, Scripts.read("svg.js") + Scripts.charts(), "charts", 1, null);
      return scope;
    }
  }

  private static Context enter() {
    Context context = Context.enter();
    // ECharts is one function, past the size to which the JVM limits a method.
    context.setInterpretedMode(true);
    return context;
  }

  /** What {@link #render} takes. */
  static String json(Chart chart) {
    return JsonText.line(chart.document(Medium.FILE)).text();
  }

  /** The ids in the SVG count the calls, so those must keep their order. */
  String render(String json) throws IOException {
    ScriptableObject loaded = Pipeline.result(scope);
    try (Context context = enter()) {
      return Context.toString(
          ScriptableObject.callMethod(context, loaded, "toSvg", new Object[] {json}));
    }
  }
}
