package org.potentia.cli;

import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.potentia.format.Models;
import org.potentia.format.ReadOptions;
import org.potentia.model.GridOptions;
import org.potentia.model.Model;
import org.potentia.model.Move;
import org.potentia.model.Sight;
import picocli.CommandLine.Option;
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
      split = ",",
      description = "Grids: a fixed part of --slip for a direction, as in left=0.1.")
  private Map<String, Double> bias = new LinkedHashMap<>();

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

  String source() {
    return source;
  }

  ReadOptions readOptions() {
    var parts = new EnumMap<Move, Double>(Move.class);
    bias.forEach((name, part) -> parts.put(Move.named(name), part));
    return new ReadOptions(
        new GridOptions(walls, terminal, !noStay, wrap, diagonal, slip, parts, sight),
        observations);
  }

  /** Reads the model, and prints its notes. */
  Model read(Output output) {
    Model model = Models.read(source, readOptions());
    model.notes().forEach(output::note);
    return model;
  }
}
