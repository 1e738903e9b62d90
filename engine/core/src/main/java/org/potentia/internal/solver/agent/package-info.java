/**
 * What agents do. {@code Policies} turns each sample of a batch into the policy of a {@code
 * PolicyGenerator}; {@code Trajectories} follow one of them from a start, and a {@code PolicyBatch}
 * finds what they earn. {@code docs/methods/agents.md} derives the bounds.
 */
@NullMarked
package org.potentia.internal.solver.agent;

import org.jspecify.annotations.NullMarked;
