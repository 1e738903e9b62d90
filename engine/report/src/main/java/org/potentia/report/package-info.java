/**
 * Figures and pages from a run's results, and animations of rollouts. Start from {@link
 * org.potentia.report.Report}.
 */
@NullMarked
package org.potentia.report;

import org.jspecify.annotations.NullMarked;
