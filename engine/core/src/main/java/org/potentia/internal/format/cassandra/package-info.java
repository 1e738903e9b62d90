/** Cassandra's format for MDPs and POMDPs. */
@NullMarked
package org.potentia.internal.format.cassandra;

import org.jspecify.annotations.NullMarked;
