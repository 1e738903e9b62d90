package org.potentia.internal.estimate;

import static org.potentia.model.BadInputException.require;

import java.util.Locale;
import org.potentia.estimate.Settings;
import org.potentia.solver.PolicyGenerator;

/** Checks the settings that say who plays, from where, and what is watched for. */
public final class PlayOptions {
  private PlayOptions() {}

  public static boolean followsPlay(Settings settings) {
    return settings.table() == Settings.Rows.VISITS || settings.table() == Settings.Rows.EVENTS;
  }

  public static boolean isImperfect(Settings settings) {
    return settings.agent().filter(agent -> !agent.equals(PolicyGenerator.OPTIMAL)).isPresent();
  }

  /** Whether each sample's policy is needed, and not just its optimal values. */
  public static boolean needPolicies(Settings settings) {
    return followsPlay(settings) || isImperfect(settings);
  }

  /** Refuses them all, for a kind of run that has no use for them. */
  public static void requireNone(Settings settings, String why) {
    require(!followsPlay(settings), table(settings) + " does not apply " + why, "table");
    require(settings.agent().isEmpty(), "--agent does not apply " + why, "agent");
    check(settings);
  }

  /** Refuses those that the table would ignore, or that have no meaning together. */
  public static void check(Settings settings) {
    boolean events = settings.table() == Settings.Rows.EVENTS;
    only(settings.start() == null || followsPlay(settings), "start", "visits or events", settings);
    only(settings.events().isEmpty() || events, "event", "events", settings);
    only(settings.within().isEmpty() || events, "within", "events", settings);
    only(settings.by().isEmpty() || !events, "by", "visits", settings);
    only(settings.where() == null || !events, "where", "visits", settings);
    only(
        settings.agent().isEmpty()
            || followsPlay(settings)
            || settings.table() == Settings.Rows.STATES
            || settings.table() == Settings.Rows.ACTIONS,
        "agent",
        "states, actions, visits or events",
        settings);
    require(
        !events || !settings.events().isEmpty(),
        "--table events needs an event; add one such as --event off:button=pressed",
        "table");
    require(
        settings.optimality() == Settings.Optimality.BLACKWELL
            || (!followsPlay(settings) && settings.agent().isEmpty()),
        "--optimality average gives no policy to follow, since an even pick among the actions with"
            + " the best gain may never earn it; drop it, or drop "
            + (followsPlay(settings) ? table(settings) : "--agent"),
        "optimality");
  }

  private static void only(boolean fits, String key, String tables, Settings settings) {
    require(
        fits,
        "--%s does not apply to %s; drop it, or use --table %s"
            .formatted(key, table(settings), tables),
        key,
        "table");
  }

  private static String table(Settings settings) {
    return "--table " + settings.table().name().toLowerCase(Locale.ROOT);
  }
}
