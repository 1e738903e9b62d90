package org.potentia.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.potentia.testing.Folders;
import org.potentia.testing.Kernels;

/** Runs every kernel, in a JVM of its own with the launcher's flags. */
@DisabledOnOs(OS.WINDOWS)
class KernelsTest {
  /** Between them, these use every kernel. */
  private static final List<String> COMMANDS =
      List.of(
          "estimate grid:12x12 --rewards smooth(2)",
          "estimate grid:12x12 --rewards uniform;by(agent);by(agent)",
          "estimate grid:12x12 --rewards uniform;by(agent);same((0,0),(0,1))",
          "estimate grid:12x12 --slip 0.2 --gamma 0.98",
          "estimate datasets/gamble.csv --table actions",
          "estimate grid:6x6 --slip 0.2 --table impact",
          "estimate datasets/gamble.csv --gamma 0.01",
          "estimate engine/cli/src/test/resources/org/potentia/cli/one-way.csv",
          "estimate engine/cli/src/test/resources/org/potentia/cli/one-way.csv --gamma 1",
          "estimate grid:4x4 --gamma 1 --table actions",
          "estimate grid:3x3 --slip 0.2 --gamma 1",
          "estimate datasets/gamble.csv --gamma 1",
          "estimate engine/cli/src/test/resources/org/potentia/cli/fair-walk.csv --gamma 1",
          "estimate grid:4x4 --gamma 0 --table actions --rewards bernoulli",
          "estimate datasets/tiger.csv --observations datasets/tiger-observations.csv --gamma 0.6",
          "estimate grid:3x3 --slip 0.2 --agent boltzmann(0.1)",
          "estimate grid:3x3 --agent epsilon(0.1)",
          "pair grid:2x2 --gamma 0.6");

  /** Floats, doubles and scalars. */
  private static final List<String> TYPES = List.of("", " --tolerance 1e-7", " --kernel scalar");

  /** A method that runs once in a batch may take some rounds to be compiled. */
  private static final int ROUNDS = 40;

  private static final String CLASSES = System.getProperty("java.class.path");

  @TempDir Path folder;

  @Test
  void inliningChangesNoByte() throws Exception {
    List<String> arguments =
        new ArrayList<>(
            List.of(
                "--add-modules=jdk.incubator.vector",
                "-proc:none",
                "-cp",
                CLASSES,
                "-d",
                folder.toString()));
    Kernels.sources().forEach(source -> arguments.add(source.toString()));
    assertEquals(
        0,
        ToolProvider.getSystemJavaCompiler()
            .run(null, null, null, arguments.toArray(String[]::new)));
    Path loaded = folder.resolve("loaded.log");
    String plain =
        launch(
            "-Xlog:class+load:file=" + loaded,
            "-cp",
            folder + File.pathSeparator + CLASSES,
            Tables.class.getName());
    assertEquals(plain, launch("-cp", CLASSES, Tables.class.getName()));

    String log = Files.readString(loaded);
    // Some kernels are never run in floats.
    List<String> unused =
        Kernels.sources().stream()
            .map(Kernels::name)
            .filter(name -> name.contains(".Scalar"))
            .filter(name -> !log.contains(name + " source: file:" + folder))
            .toList();
    assertEquals(List.of(), unused, "add a command that uses these");
  }

  @Test
  void aWarmVectorKernelAllocatesNothing() throws Exception {
    // The recorder sees one allocation for each buffer that a thread fills.
    assertEquals(
        "",
        launch(
            "-XX:TLABSize=8k",
            "-XX:-ResizeTLAB",
            "-cp",
            CLASSES,
            Allocations.class.getName(),
            folder.resolve("allocations.jfr").toString()));
  }

  /** Returns what the program prints. */
  private static String launch(String... arguments) throws IOException, InterruptedException {
    String script =
        "source scripts/start.sh && exec \"$0\" \"${jvm_flags[@]}\" -XX:+UseSerialGC --add-modules=jdk.incubator.vector \"$@\"";
    var builder =
        new ProcessBuilder(
            "bash",
            "-c",
            script,
            Path.of(System.getProperty("java.home"), "bin", "java").toString());
    builder.command().addAll(List.of(arguments));
    Run run = Jvm.run(builder.directory(Folders.ROOT.toFile()));
    assertEquals(0, run.status(), run.err());
    return run.out();
  }

  private static Stream<String> commands() {
    return COMMANDS.stream().flatMap(command -> TYPES.stream().map(type -> command + type));
  }

  private static String run(String command, int samples) {
    Run run =
        Run.of(
            (Object[]) (command + " --format csv --threads 1 --samples " + samples).split(" ", -1));
    assertEquals(0, run.status(), run.err());
    return run.out();
  }

  static final class Tables {
    public static void main(String[] args) {
      commands().forEach(command -> System.out.println(run(command, 40)));
    }
  }

  /**
   * Prints the vector kernels' methods that go on allocating. The scalar twins do allocate: HotSpot
   * keeps a record that a loop carries on the heap.
   */
  static final class Allocations {
    public static void main(String[] args) throws IOException {
      for (String command : commands().filter(each -> !each.contains("scalar")).toList()) {
        Set<String> methods = allocating(command, Path.of(args[0]));
        for (int round = 1; round < ROUNDS && !methods.isEmpty(); round++) {
          methods = allocating(command, Path.of(args[0]));
        }
        methods.forEach(method -> System.out.println(command + ": " + method));
      }
    }

    private static Set<String> allocating(String command, Path file) throws IOException {
      try (var recording = new Recording()) {
        recording.enable("jdk.ObjectAllocationInNewTLAB").withStackTrace();
        recording.start();
        run(command, 2000);
        recording.dump(file);
      }
      List<RecordedEvent> events = RecordingFile.readAllEvents(file);
      assertTrue(events.size() > 0, "the recorder saw nothing");
      Set<String> methods = new TreeSet<>();
      events.stream()
          .filter(event -> event.getStackTrace() != null)
          .flatMap(event -> event.getStackTrace().getFrames().stream())
          .map(frame -> frame.getMethod().getType().getName() + "." + frame.getMethod().getName())
          .distinct()
          .filter(
              method ->
                  method.matches(
                      ".*\\.((Float|Double|Written)\\w*Kernel|lanes\\.Vector\\w+)\\.(?!create)\\w+"))
          .forEach(methods::add);
      return methods;
    }
  }
}
