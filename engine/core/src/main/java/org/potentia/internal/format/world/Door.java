package org.potentia.internal.format.world;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.potentia.internal.model.WorldDrawing.Drawn;

/**
 * Is open while one of its keys is held. With turns it has a variable instead, and is toggled.
 *
 * @param variable -1 without turns
 */
record Door(List<Key> keys, int variable) implements Thing {
  private static final List<String> WORDS = List.of("locked", "closed", "open");
  private static final int LOCKED = 0;
  private static final int CLOSED = 1;
  private static final int OPEN = 2;

  static void add(World world, List<Drawn> doors) {
    Map<String, List<Key>> keys =
        world.keys.stream().collect(Collectors.groupingBy(Key::character));
    for (Drawn door : doors) {
      int start = door.argument().isEmpty() ? CLOSED : LOCKED;
      int variable = world.turns ? world.variables.add(door.name(), WORDS, start) : -1;
      world.board.fix(door, new Door(keys.getOrDefault(door.argument(), List.of()), variable));
    }
  }

  @Override
  public boolean blocks(Step step, int cell) {
    return variable < 0 ? !hasKey(step) : step.now[variable] != OPEN;
  }

  @Override
  public boolean isBarrier() {
    return true;
  }

  @Override
  public void toggle(Step step) {
    if (step.now[variable] != LOCKED || hasKey(step)) {
      step.now[variable] = step.now[variable] == OPEN ? CLOSED : OPEN;
    }
  }

  private boolean hasKey(Step step) {
    return keys.stream().anyMatch(key -> key.isHeld(step));
  }
}
