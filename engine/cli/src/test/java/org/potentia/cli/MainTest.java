package org.potentia.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import org.apache.commons.io.output.BrokenOutputStream;
import org.junit.jupiter.api.Test;

/** Standard output that cannot be written. */
class MainTest {
  private final StringWriter err = new StringWriter();

  private int inspectInto(OutputStream out) {
    return Potentia.run(Main.writer(out), new PrintWriter(err), "inspect", "grid:2x2");
  }

  @Test
  void aClosedPipeIsNoFailure() throws IOException {
    Pipe pipe = Pipe.open();
    pipe.source().close();
    try (OutputStream out = Channels.newOutputStream(pipe.sink())) {
      assertEquals(0, inspectInto(out));
    }
    assertEquals("", err.toString());
  }

  @Test
  void anyOtherFailureIsReported() {
    assertEquals(1, inspectInto(BrokenOutputStream.INSTANCE));
    assertEquals(
        "potentia: could not write all results to standard output", err.toString().strip());
  }
}
