/**
 * The options of {@code estimate} and {@code pair}, each declared once in the {@link
 * org.potentia.run.OptionTable}. Their keys are those of the command line, of sweep files and of
 * the maps that {@link org.potentia.Power} takes.
 */
@NullMarked
package org.potentia.run;

import org.jspecify.annotations.NullMarked;
