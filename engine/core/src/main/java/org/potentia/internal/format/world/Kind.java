package org.potentia.internal.format.world;

import java.util.List;
import java.util.Locale;
import java.util.function.BiConsumer;
import org.potentia.internal.model.WorldDrawing.Drawn;

/** What a legend may list. Things get their variables, and move, in this order. */
enum Kind {
  AGENT(Argument.FACING, Agent::add),
  BOX(Argument.NONE, Boxes::add),
  BELT(Argument.DIRECTION, Belts::add),
  VASE(Argument.NONE, Vase::add),
  KEY(Argument.NONE, Key::add),
  DOOR(Argument.KEY, Door::add),
  WALL(Argument.NONE, Wall::add),
  BUTTON(Argument.CHARACTER, Button::add),
  PATROL(Argument.DIRECTION, Patrol::add),
  GHOST(Argument.NONE, Ghost::add),
  END(Argument.CHANCE, End::add),
  FLOOR(Argument.NONE, (_, _) -> {});

  /** What may stand in the brackets. */
  enum Argument {
    NONE(true, ""),
    FACING(true, "(up)"),
    DIRECTION(false, "(right)"),
    KEY(true, "(K)"),
    CHARACTER(false, "(I)"),
    CHANCE(true, "(0.5)");

    final boolean optional;
    final String example;

    Argument(boolean optional, String example) {
      this.optional = optional;
      this.example = example;
    }
  }

  final Argument argument;

  /** Adds all the things of this kind, of which there is at least one, in reading order. */
  @SuppressWarnings("ImmutableEnumChecker") // Static methods.
  final BiConsumer<World, List<Drawn>> adder;

  Kind(Argument argument, BiConsumer<World, List<Drawn>> adder) {
    this.argument = argument;
    this.adder = adder;
  }

  /** As the legend has it. */
  String word() {
    return name().toLowerCase(Locale.ROOT);
  }
}
