/** POWER where the agent does not see the state, and acts on a belief b that earns b·r. */
@NullMarked
package org.potentia.belief;

import org.jspecify.annotations.NullMarked;
