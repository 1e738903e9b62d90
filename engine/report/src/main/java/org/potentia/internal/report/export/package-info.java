/**
 * Turns charts into files. ECharts draws every one: in the browser for the page, and in Rhino for
 * SVG, from which JSVG paints PNG and GIF.
 */
@NullMarked
package org.potentia.internal.report.export;

import org.jspecify.annotations.NullMarked;
