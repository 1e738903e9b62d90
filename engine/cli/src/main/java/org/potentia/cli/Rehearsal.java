package org.potentia.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * Small runs of the common commands. The launcher plays them once after a build, and has the JVM
 * archive the classes that they load, so that later runs start sooner.
 */
final class Rehearsal {
  private static final String MODEL = "state,action,next_state,probability\na,x,b,1\na,y,c,1\n";

  private static final String WORLD =
      "AVKD\nB.I.\n\nA = agent\nV = vase\nK = key\nD = door(K)\nI = end(0.5)\nB = button(I)\n";

  /** {@code @} stands for the scratch folder. */
  private static final List<String> COMMANDS =
      List.of(
          "estimate @/model.csv --samples 2000",
          "estimate @/model.csv --samples 100 --table actions --format json",
          "estimate @/room.txt --samples 100 --slip 0.2 --gamma 0.9,1 --format csv --out @/run",
          "estimate grid:3x3 --precision 0.1 --rewards beta(2,5)",
          "estimate @/a.world --samples 20 --rewards uniform;by(agent) --where vase=whole --by key",
          "estimate @/a.world --samples 20 --table events --event key=held --agent epsilon(0.1)",
          "estimate @/a.world --samples 20 --table visits --gamma 0.5:0.7:0.2",
          "estimate @/a.world --samples 20 --table impact",
          "rollout @/a.world",
          "convert @/a.world --out @/world.csv",
          "pair grid:2x2 --correlation 0.5 --samples 20",
          "options @/model.csv --state a",
          "compare @/model.csv --state a --action x --versus y --samples 20 --orbit 1,2,3",
          "estimate grid:1x2 --sees nothing --slip 0.2 --samples 20 --max-beliefs 2",
          "inspect @/room.txt",
          "sweep @/sweep.yaml --out @/sweep",
          "status @/run",
          "--help");

  private Rehearsal() {}

  /** Returns the exit status. Only a command that fails gets to write to {@code err}. */
  static int run(Path scratch, PrintWriter out, PrintWriter err) throws IOException {
    Files.writeString(scratch.resolve("model.csv"), MODEL);
    Files.writeString(scratch.resolve("a.world"), WORLD);
    Files.writeString(scratch.resolve("room.txt"), "...\n.#.\n...\n");
    Files.writeString(
        scratch.resolve("sweep.yaml"), "model: room.txt\nseed: [0, 1]\nsamples: 20\n");
    for (String command : COMMANDS) {
      String[] args =
          Stream.of(command.split(" ", -1))
              .map(word -> word.replace("@", scratch.toString()))
              .toArray(String[]::new);
      var notes = new StringWriter();
      int status = Potentia.run(out, new PrintWriter(notes), args);
      if (status != 0) {
        err.append(notes.toString()).flush();
        return status;
      }
    }
    return 0;
  }
}
