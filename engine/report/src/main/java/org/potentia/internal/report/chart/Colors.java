package org.potentia.internal.report.chart;

import java.util.HexFormat;
import java.util.List;

/** Colours that stay distinct to colour-blind readers, from Okabe and Ito's palette. */
public final class Colors {
  public static final String BLUE = "#0072b2";
  public static final String VERMILION = "#d55e00";
  public static final String RED = "#e8112d";
  public static final String GREEN = "#009e73";
  public static final String ORANGE = "#e69f00";
  public static final String WINE = "#882255";
  public static final String BROWN = "#8c5a2b";
  public static final String INK = "#222222";
  public static final String GREY = "#808080";
  public static final String WHITE = "#ffffff";

  /** Lighter than any dark end of a scale, and greyer than any light end. */
  public static final int WALL = 0xc8c8c8;

  /** For the lines of one plot. */
  public static final List<String> SERIES =
      List.of(BLUE, VERMILION, GREEN, "#cc79a7", ORANGE, "#56b4e9", INK, WINE, GREY);

  private Colors() {}

  static String hex(int rgb) {
    return "#" + HexFormat.of().toHexDigits(rgb, 6);
  }

  /** The colour of text that can be read on this one. */
  static String textOn(int rgb) {
    return 3 * (rgb >> 16) + 6 * (rgb >> 8 & 0xff) + (rgb & 0xff) > 1300 ? INK : WHITE;
  }
}
