/**
 * Maps, plots and graphs as plain data: the options of an Apache ECharts chart. Knows nothing of
 * POWER, and draws nothing itself.
 */
@NullMarked
package org.potentia.internal.report.chart;

import org.jspecify.annotations.NullMarked;
