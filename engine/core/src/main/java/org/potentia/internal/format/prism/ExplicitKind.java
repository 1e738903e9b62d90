package org.potentia.internal.format.prism;

import java.util.Locale;
import org.potentia.internal.model.Messages;

/** The kinds of PRISM and Storm model that have a POWER. */
enum ExplicitKind {
  /** A Markov chain: an MDP with one choice in each state. */
  DTMC,
  MDP,
  POMDP;

  /** The kind with this name in either tool. Any other is refused by what sets it apart. */
  static ExplicitKind named(String name, ExplicitLines lines) {
    String key = name.toUpperCase(Locale.ROOT);
    String type = " (its type is " + Messages.quote(name) + ")";
    return switch (key) {
      case "DTMC", "MDP", "POMDP" -> valueOf(key);
      case "CTMC", "CTMDP", "MA", "MARKOV AUTOMATON" -> throw lines.unsupported("rates" + type);
      case "IDTMC", "IMDP", "IPOMDP" -> throw lines.unsupported("intervals" + type);
      case "SMG", "STPG", "CSG", "S2PG" -> throw lines.unsupported("several players" + type);
      default -> throw lines.unsupported("an unknown type, " + Messages.quote(name));
    };
  }
}
