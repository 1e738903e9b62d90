/**
 * The commands {@code options} and {@code compare}. A query meets a model in a {@code Question}. At
 * each discount a {@code CompareRecipe} makes a job of that, which is run, stored and swept like
 * any other.
 */
@NullMarked
package org.potentia.internal.theory;

import org.jspecify.annotations.NullMarked;
