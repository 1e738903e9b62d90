/** Graphviz graphs, as models and as policies. */
@NullMarked
package org.potentia.internal.format.graphviz;

import org.jspecify.annotations.NullMarked;
