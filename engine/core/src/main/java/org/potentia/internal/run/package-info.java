/**
 * Takes options to results, on threads or a cluster. Each option is declared once, in the {@code
 * OptionTable}, and {@code Arguments} turns the values of options into recipes. A {@code Runner}
 * joins the scheduler to stored checkpoints, so that jobs can be stopped and resumed; {@code
 * Estimation} uses it for several recipes on one model.
 */
@NullMarked
package org.potentia.internal.run;

import org.jspecify.annotations.NullMarked;
