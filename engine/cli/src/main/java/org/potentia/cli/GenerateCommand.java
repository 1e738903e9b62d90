package org.potentia.cli;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.generate.Drawings;
import org.potentia.internal.generate.RandomMdps;
import org.potentia.model.BadInputException;
import org.potentia.model.GridSize;
import org.potentia.model.Model;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "generate",
    description = "Writes a maze or rooms as a drawn grid, or a random MDP as CSV, from a seed.",
    footer = {
      "",
      "Examples:",
      "  potentia generate maze --size 41x41 --loops 0.05 --out maze.txt",
      "  potentia generate random --states 500 --seed 7 --out random.csv"
    })
final class GenerateCommand implements Callable<Integer> {
  private enum Kind {
    MAZE("--size", "--loops"),
    ROOMS("--size", "--room", "--door"),
    RANDOM("--states", "--actions", "--branching");

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    private final List<String> options;

    Kind(String... options) {
      this.options = List.of(options);
    }
  }

  @Spec
  @SuppressWarnings("NullAway.Init") // Set by picocli.
  private CommandSpec command;

  @Parameters(paramLabel = "KIND", description = "maze, rooms or random.")
  private Kind kind = Kind.MAZE;

  @Option(names = "--seed", paramLabel = "S", description = "Default: 0.")
  private long seed;

  @Option(names = "--size", paramLabel = "HxW", description = "maze, rooms: default 31x31.")
  private String size = "31x31";

  @Option(
      names = "--loops",
      paramLabel = "P",
      description = "maze: the chance that a wall between two corridors is removed; default 0.")
  private double loops;

  @Option(names = "--room", paramLabel = "N", description = "rooms: a room's side; default 7.")
  private int room = 7;

  @Option(names = "--door", paramLabel = "N", description = "rooms: a door's width; default 1.")
  private int door = 1;

  @Option(
      names = "--states",
      paramLabel = "N",
      description = "random: default 100; 1e6 is accepted.")
  private long states = 100;

  @Option(names = "--actions", paramLabel = "N", description = "random: at each state; default 4.")
  private int actions = 4;

  @Option(
      names = "--branching",
      paramLabel = "N",
      description = "random: next states of each action; default 3, or all if fewer.")
  private @Nullable Integer branching;

  @Mixin private final ModelDestination destination = new ModelDestination();
  @Mixin private final Output output = new Output();

  @Override
  public Integer call() throws IOException {
    refuseOtherKindsOptions();
    switch (kind) {
      case MAZE -> destination.write(Drawings.maze(GridSize.parse(size), loops, seed), output);
      case ROOMS ->
          destination.write(Drawings.rooms(GridSize.parse(size), room, door, seed), output);
      case RANDOM -> {
        int targets = branching == null ? Math.clamp(states, 0, 3) : branching;
        destination.write(Model.of(RandomMdps.garnet(states, actions, targets, seed)), output);
      }
    }
    return 0;
  }

  private void refuseOtherKindsOptions() {
    for (Kind other : Kind.values()) {
      for (String option : other.options) {
        if (!kind.options.contains(option)
            && command.commandLine().getParseResult().hasMatchedOption(option)) {
          throw new BadInputException(
              option
                  + " does not apply to "
                  + kind.name().toLowerCase(Locale.ROOT)
                  + ", which takes "
                  + String.join(", ", kind.options));
        }
      }
    }
  }
}
