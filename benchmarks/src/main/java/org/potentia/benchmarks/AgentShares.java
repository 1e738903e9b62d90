package org.potentia.benchmarks;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.potentia.estimate.Settings;
import org.potentia.estimate.Subject;
import org.potentia.format.Models;
import org.potentia.solver.PolicyGenerator;

/**
 * Prints, for each model file, what following play and each agent cost at γ = 0.99: their rates as
 * shares of the actions table's, measured as {@link Shares} does. The event is the model's last
 * tenth of states. The first argument is the seconds for a rate.
 */
public final class AgentShares {
  private static final List<String> AGENTS =
      List.of("boltzmann(0.1)", "epsilon(0.1)", "lookahead(5)");

  private AgentShares() {}

  public static void main(String[] args) {
    double seconds = Double.parseDouble(args[0]);
    Settings states = Settings.DEFAULT.withGamma(0.99).withSampling(Settings.Sampling.IID);
    Settings visits = states.withTable(Settings.Rows.VISITS);
    System.out.println(
        "| world | actions per second | visits | events | " + String.join(" | ", AGENTS) + " |");
    System.out.println("|---" + "|--:".repeat(3 + AGENTS.size()) + "|");
    for (int i = 1; i < args.length; i++) {
      var subject = new Subject(Models.read(args[i]));
      List<String> names = subject.model().mdp().stateNames();
      String last = String.join("|", names.subList(names.size() * 9 / 10, names.size()));
      double actions = Shares.rate(subject, states.withTable(Settings.Rows.ACTIONS), seconds);
      System.out.printf(
          Locale.ROOT,
          "| %s | %,.0f | %.2f | %.2f |",
          Path.of(args[i]).getFileName(),
          actions,
          Shares.rate(subject, visits, seconds) / actions,
          Shares.rate(
                  subject, states.withTable(Settings.Rows.EVENTS).withEvent("last", last), seconds)
              / actions);
      for (String name : AGENTS) {
        PolicyGenerator agent = PolicyGenerator.parse(name);
        System.out.printf(
            Locale.ROOT,
            " %.2f, %.2f |",
            Shares.rate(subject, states.withAgent(agent), seconds) / actions,
            Shares.rate(subject, visits.withAgent(agent), seconds) / actions);
      }
      System.out.println();
    }
  }
}
