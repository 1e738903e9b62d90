/**
 * Runs lists of jobs so that they can be stopped and resumed. A {@link org.potentia.run.Runner}
 * joins the scheduler to stored checkpoints; {@link org.potentia.run.Estimation} uses it for
 * several recipes on one model.
 */
@NullMarked
package org.potentia.run;

import org.jspecify.annotations.NullMarked;
