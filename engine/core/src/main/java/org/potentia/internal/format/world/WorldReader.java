package org.potentia.internal.format.world;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.IntStream;
import org.potentia.internal.format.grid.DrawnLines;
import org.potentia.internal.model.Phase;
import org.potentia.internal.model.WorldDrawing;
import org.potentia.model.BadInputException;
import org.potentia.model.Explorer;
import org.potentia.model.GridOptions;
import org.potentia.model.Model;

/** Reads {@code .world} files, whose rules are in docs/worlds.md. */
public final class WorldReader {
  private WorldReader() {}

  public static Model read(Path file, GridOptions options) throws IOException {
    var parsed = new WorldFile(file.toString(), DrawnLines.read(file, options));
    try {
      checkOptions(options, parsed.turns());
      Model model = explore(parsed.drawing(), parsed.turns(), options);
      for (String note : parsed.notes()) {
        model = model.withNote(note);
      }
      return parsed.drawing().addTo(model);
    } catch (BadInputException e) {
      throw e.at(file.toString());
    }
  }

  private static void checkOptions(GridOptions options, boolean turns) {
    BadInputException.require(
        options.withSlip(0).withSideways(false).withStay(true).equals(GridOptions.DEFAULT),
        "of the grid options a world takes only --slip, --sideways and --no-stay; leave out the"
            + " others, and put walls and ends in its legend",
        "walls",
        "terminal",
        "wrap",
        "diagonal",
        "bias");
    BadInputException.require(
        !(turns && options.sideways()),
        "with 'moves = turns' no action has sides to slip to; leave out --sideways",
        "sideways");
  }

  private static Model explore(WorldDrawing drawing, boolean turns, GridOptions options) {
    var world = new World(drawing, turns);
    var dynamics = new WorldDynamics(world, options);
    Variables variables = world.variables;
    var explorer = Explorer.from(variables.pack(variables.start()), dynamics);
    IntStream.range(0, variables.count())
        .forEach(v -> explorer.variable(variables.name(v), state -> variables.text(state, v)));
    for (String character : drawing.legend().keySet()) {
      explorer.label(
          character, state -> world.board.isDrawn(variables.get(state, World.AGENT), character));
    }
    explorer.progress(
        (_, found) -> Phase.report(() -> String.format(Locale.ROOT, "%,d states found", found)));
    var multipliers = new Multipliers(drawing, world);
    try {
      new SizeProbe(world, dynamics.actions()).refuseIfTooLarge(multipliers.product());
      return explorer.build();
    } catch (BadInputException e) {
      throw new BadInputException(e.getMessage() + ". " + multipliers, e);
    }
  }
}
