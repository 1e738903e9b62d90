/**
 * The power-seeking theory as tools: options, certificates and votes, for MDPs and for POMDPs with
 * finitely many beliefs. The subpackages are exact. This one joins them to models and to sampling.
 */
@NullMarked
package org.potentia.theory;

import org.jspecify.annotations.NullMarked;
