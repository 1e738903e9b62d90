package org.potentia.internal.format.world;

import java.util.List;
import org.potentia.internal.model.WorldDrawing.Drawn;

/** Once entered, makes the cells drawn as its argument plain floor for good. */
record Button(int variable) implements Thing {
  static void add(World world, List<Drawn> buttons) {
    for (Drawn drawn : buttons) {
      var button = new Button(world.variables.add(drawn.name(), List.of("up", "pressed"), 0));
      world.board.fix(drawn, button);
      world.board.buttonsOf(drawn.argument()).add(button);
    }
  }

  boolean isPressed(Step step) {
    return step.now[variable] == 1;
  }

  @Override
  public void meet(Step step, int cell) {
    step.now[variable] = 1;
  }
}
