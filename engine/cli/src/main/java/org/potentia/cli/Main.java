package org.potentia.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.nio.file.Path;
import java.util.Objects;
import org.apache.commons.io.output.ProxyOutputStream;

/** The entry point: sets up the JVM's side of things and runs the command. */
public final class Main {
  private static final String VECTOR_MODULE = "jdk.incubator.vector";

  private Main() {}

  public static void main(String[] args) throws IOException {
    loadVectorApi();
    // Picocli would otherwise search every jar for Groovy, and load types that no option has.
    System.setProperty("picocli.disable.closures", "true");
    System.setProperty("picocli.converters.excludes", "java\\.(sql|time)\\..*");
    PrintWriter out = writer(new FileOutputStream(FileDescriptor.out));
    PrintWriter err = writer(new FileOutputStream(FileDescriptor.err));
    String rehearsal = System.getProperty("potentia.rehearsal");
    System.exit(
        rehearsal == null
            ? Potentia.run(out, err, args)
            : Rehearsal.run(Path.of(rehearsal), out, err));
  }

  /** A writer for which a reader that has seen enough, as {@code head} does, is no error. */
  static PrintWriter writer(OutputStream stream) {
    var tolerant =
        new ProxyOutputStream(stream) {
          @Override
          protected void handleIOException(IOException e) throws IOException {
            if (!isBrokenPipe(e)) {
              throw e;
            }
          }
        };
    return new PrintWriter(new BufferedWriter(new OutputStreamWriter(tolerant, UTF_8), 1 << 16));
  }

  /**
   * Java gives only the system's message, in the user's language, so a pipe is broken to learn it.
   */
  private static boolean isBrokenPipe(IOException failure) throws IOException {
    Pipe pipe = Pipe.open();
    pipe.source().close();
    try (Pipe.SinkChannel sink = pipe.sink()) {
      sink.write(ByteBuffer.allocate(1));
      return false;
    } catch (IOException broken) {
      return Objects.equals(broken.getMessage(), failure.getMessage());
    }
  }

  /**
   * Does what {@code --add-modules} does, without the warning that the flag prints on every run.
   */
  private static void loadVectorApi() {
    if (ModuleLayer.boot().findModule(VECTOR_MODULE).isPresent()) {
      return;
    }
    try {
      Class.forName("jdk.internal.module.Modules")
          .getMethod("loadModule", String.class)
          .invoke(null, VECTOR_MODULE);
    } catch (ReflectiveOperationException _) {
      // The library then takes its scalar kernel, and says so.
    }
  }
}
