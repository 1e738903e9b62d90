package org.potentia.internal.report.export;

import org.mozilla.javascript.Context;
import org.mozilla.javascript.ScriptableObject;
import org.potentia.internal.report.chart.Chart;
import org.potentia.internal.report.chart.Medium;

/** Runs ECharts without a browser. It takes about a second to start, and serves a single thread. */
final class SvgRenderer implements AutoCloseable {
  private final Context context = Context.enter();

  /** Has no way to reach Java. */
  private final ScriptableObject scope = context.initSafeStandardObjects();

  SvgRenderer() {
    // ECharts is one function, past the size to which the JVM limits a method.
    context.setInterpretedMode(true);
    context.evaluateString(scope, Scripts.read("svg.js") + Scripts.charts(), "charts", 1, null);
  }

  String render(Chart chart) {
    return Context.toString(
        ScriptableObject.callMethod(
            context, scope, "toSvg", new Object[] {chart.json(Medium.FILE)}));
  }

  @Override
  public void close() {
    context.close();
  }
}
