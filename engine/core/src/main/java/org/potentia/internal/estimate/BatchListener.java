package org.potentia.internal.estimate;

/** Sees each batch that is measured in this process. An exception thrown here stops the job. */
public interface BatchListener {
  BatchListener NONE = (_, _, _) -> {};

  /** Called by the worker that measured the batch, while the evaluator still holds it. */
  void measured(BatchEvaluator evaluator, long firstSample, int lanes);
}
