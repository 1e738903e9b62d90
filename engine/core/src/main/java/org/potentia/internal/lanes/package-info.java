/**
 * Arithmetic on many reward samples at once, one in each lane of a SIMD vector. All lanes follow
 * the same transitions, so a Bellman backup serves a whole batch of samples with no gather.
 *
 * <p>A kernel is an interface free of Vector API types, {@code FooKernel}, with one implementation,
 * {@code FloatFooKernel}, written against {@link org.potentia.internal.lanes.FloatOps}. The build
 * derives {@code DoubleFooKernel} and {@code ScalarFooKernel} from it by replacing the words {@code
 * Float} and {@code float}, and {@code FooKernel.of} makes the one that is wanted. So a kernel may
 * use only what {@link org.potentia.internal.lanes.ScalarVector} also offers, and writes a number
 * that depends on the precision with a cast, as in {@code Math.ulp((float) 1.0)}. {@code
 * KernelBuildTest} holds kernels to these rules.
 *
 * <p>A vector that crosses a call which is not inlined goes to the heap. So the build also copies a
 * kernel's static helpers, and those of {@code FloatOps}, into it. Pass vectors to no other method.
 */
@NullMarked
package org.potentia.internal.lanes;

import org.jspecify.annotations.NullMarked;
