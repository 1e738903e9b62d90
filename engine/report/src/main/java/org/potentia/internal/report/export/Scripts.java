package org.potentia.internal.report.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** The scripts and styles that are packed with the program. */
final class Scripts {
  private static final String ECHARTS =
      "/META-INF/resources/webjars/echarts/5.3.1/dist/echarts.min.js";

  private Scripts() {}

  /** ECharts, with its licence, and the {@code draw} function that the page and the files share. */
  static String charts() {
    return read(ECHARTS) + "\n" + read("draw.js");
  }

  static String read(String name) {
    try (InputStream in = Scripts.class.getResourceAsStream(name)) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
