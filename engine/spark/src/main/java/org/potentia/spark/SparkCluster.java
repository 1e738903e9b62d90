package org.potentia.spark;

import org.potentia.run.Cluster;
import org.potentia.run.Workforce;

/** Apache Spark, at a master URL such as {@code local[2]} or {@code spark://host:7077}. */
public final class SparkCluster implements Cluster {
  @Override
  public Workforce workforce(String master) {
    return new SparkWorkforce(master);
  }
}
