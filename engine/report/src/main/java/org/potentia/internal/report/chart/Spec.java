package org.potentia.internal.report.chart;

import java.util.LinkedHashMap;

/** A JSON object of ECharts options, set by the dotted paths that its manual uses. */
final class Spec extends LinkedHashMap<String, Object> {
  static Spec of(String path, Object value) {
    return new Spec().set(path, value);
  }

  Spec set(String path, Object value) {
    int dot = path.indexOf('.');
    if (dot < 0) {
      put(path, value);
    } else {
      ((Spec) computeIfAbsent(path.substring(0, dot), _ -> new Spec()))
          .set(path.substring(dot + 1), value);
    }
    return this;
  }
}
