package org.potentia.internal.run;

/** A service that lends other machines to a run. {@link java.util.ServiceLoader} finds it. */
public interface Cluster {
  /** The cluster at this address. It is not contacted before the first sample is needed. */
  WorkerPool workerPool(String master);
}
