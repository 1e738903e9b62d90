package org.potentia.benchmarks;

import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** Makes JMH report samples per second, since a call handles a batch whose width varies. */
@State(Scope.Thread)
@AuxCounters(AuxCounters.Type.OPERATIONS)
public class Counter {
  public long samples;

  @Setup(Level.Iteration)
  public void reset() {
    samples = 0;
  }
}
