/**
 * Takes options to results. The {@link org.potentia.run.OptionTable} declares the options, and
 * {@link org.potentia.internal.run.Arguments} turns their values into recipes. A {@link
 * org.potentia.internal.run.Runner} joins the scheduler to stored checkpoints, so that jobs can be
 * stopped and resumed; {@link org.potentia.internal.run.Estimation} uses it for several recipes on
 * one model.
 */
@NullMarked
package org.potentia.run;

import org.jspecify.annotations.NullMarked;
