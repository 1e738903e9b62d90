package org.potentia.internal.solver.limit.series;

/** How far a state's other choices are ahead of a policy's, in one term of its Laurent series. */
interface Leads {
  double lead(int state, int rival);

  /** The error of the last lead. */
  double noise();
}
