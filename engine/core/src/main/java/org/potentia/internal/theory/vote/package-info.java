/** Exact judgements under one reward, counted over its orbit. */
@NullMarked
package org.potentia.internal.theory.vote;

import org.jspecify.annotations.NullMarked;
