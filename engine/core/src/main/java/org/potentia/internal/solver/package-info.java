/** What every solver works with: a problem, its plan, and a batch of samples. */
@NullMarked
package org.potentia.internal.solver;

import org.jspecify.annotations.NullMarked;
