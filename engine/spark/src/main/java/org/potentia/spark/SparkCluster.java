package org.potentia.spark;

import org.potentia.internal.run.Cluster;
import org.potentia.internal.run.WorkerPool;

/** Apache Spark, at a master URL such as {@code local[2]} or {@code spark://host:7077}. */
public final class SparkCluster implements Cluster {
  @Override
  public WorkerPool workerPool(String master) {
    return new SparkWorkerPool(master);
  }
}
