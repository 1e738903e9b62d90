package org.potentia.cli;

import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Stack;
import org.jspecify.annotations.Nullable;
import org.potentia.format.Axes;
import org.potentia.format.Models;
import org.potentia.format.Numbers;
import org.potentia.format.ReadOptions;
import org.potentia.model.BadInputException;
import org.potentia.model.GridOptions;
import org.potentia.model.Model;
import org.potentia.model.Move;
import org.potentia.model.Sight;
import picocli.CommandLine.IParameterConsumer;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

/** What a command mixes in to take a model: its source, and how to read it. */
final class ModelOptions {
  @Parameters(
      index = "0",
      paramLabel = "MODEL",
      description = "A model file, or grid:HxW for an open grid.")
  private String source = "";

  @Option(
      names = "--slip",
      paramLabel = "E",
      description = "Grids: the probability that a random one of the cell's actions is taken.")
  private double slip;

  @Option(
      names = "--bias",
      paramLabel = "MOVE=P",
      parameterConsumer = Biases.class,
      description = "Grids: a fixed part of --slip for a direction, as in left=0.1.")
  private Map<String, Double> bias = Map.of();

  @Option(names = "--no-stay", description = "Grids: drop 'stay' where another action remains.")
  private boolean noStay;

  @Option(names = "--wrap", description = "Grids: join opposite edges.")
  private boolean wrap;

  @Option(names = "--diagonal", description = "Grids: add diagonal moves, which cut no corners.")
  private boolean diagonal;

  @Option(names = "--walls", paramLabel = "CHARS", description = "Grids: the walls' characters.")
  private @Nullable String walls;

  @Option(
      names = "--terminal",
      paramLabel = "CHARS",
      description = "Grids: the characters of absorbing cells.")
  private @Nullable String terminal;

  @Option(
      names = "--sees",
      paramLabel = "WHAT",
      description =
          "Grids: what the agent observes: position (the default), walls (its blocked moves) or"
              + " nothing (every cell then offers every move, and a blocked one stays put).")
  private Sight sight = Sight.POSITION;

  @Option(
      names = "--observations",
      paramLabel = "FILE",
      description = "Makes a POMDP, from a CSV file of action,next_state,observation,probability.")
  private @Nullable String observations;

  @Option(
      names = "--axes",
      paramLabel = "ORDER",
      description =
          "Arrays: sas for P[state, action, next state], ass for P[action, state, next state], or"
              + " ssa for P[state, next state, action]. By default the shape tells.")
  private @Nullable Axes axes;

  String source() {
    return source;
  }

  ReadOptions readOptions() {
    var parts = new EnumMap<Move, Double>(Move.class);
    bias.forEach((name, part) -> parts.put(Move.named(name), part));
    return new ReadOptions(
        new GridOptions(walls, terminal, !noStay, wrap, diagonal, slip, parts, sight),
        observations,
        axes);
  }

  /** Reads the model, and prints its notes. */
  Model read(Output output) {
    Model model = Models.read(source, readOptions());
    model.notes().forEach(output::note);
    return model;
  }

  /** Reads {@code left=0.1,up=1/20}. Picocli's own maps keep the last of a repeated key. */
  static final class Biases implements IParameterConsumer {
    @Override
    public void consumeParameters(Stack<String> args, ArgSpec option, CommandSpec command) {
      var parts = new LinkedHashMap<String, Double>(option.<Map<String, Double>>getValue());
      try {
        for (String part : (args.isEmpty() ? "" : args.pop()).split(",", -1)) {
          String[] sides = part.split("=", 2);
          BadInputException.require(sides.length == 2, "'" + part + "' is not such as left=0.1");
          String move = Move.named(sides[0]).actionName();
          BadInputException.require(
              parts.put(move, Numbers.parse(sides[1])) == null,
              "'" + move + "' is given twice; give each direction once");
        }
      } catch (BadInputException e) {
        throw new ParameterException(command.commandLine(), "--bias: " + e.getMessage(), e);
      }
      option.setValue(parts);
    }
  }
}
