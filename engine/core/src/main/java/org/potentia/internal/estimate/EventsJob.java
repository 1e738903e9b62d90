package org.potentia.internal.estimate;

import static org.potentia.model.BadInputException.require;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.potentia.estimate.Settings;
import org.potentia.internal.model.Picks;
import org.potentia.internal.reward.RewardSource;
import org.potentia.internal.solver.Plan;
import org.potentia.internal.solver.agent.Trajectories;
import org.potentia.internal.solver.policy.Distribution;
import org.potentia.model.Model;
import org.potentia.table.Table;

/** For each set of states, the chance of reaching it, its occupancy and its long-run share. */
final class EventsJob extends PlayJob {
  /** The probabilities are of these columns in turn, each by event. */
  private static final List<String> COLUMNS = List.of("reach", "occupancy", "long_run");

  private final List<String> names;

  /** By state of play, a bit for each event that it is in. */
  private final long[] eventsOfState;

  private final int lastStep;

  EventsJob(Model model, PlayedModel played, Settings settings, RewardSource source, Plan plan) {
    super(played, settings, source, plan);
    Map<String, String> events = events(model, settings);
    names = List.copyOf(events.keySet());
    long[] byPlace = new long[model.mdp().stateCount()];
    long bit = 1;
    for (String condition : events.values()) {
      for (int state : RowGroups.states(model, condition, "event")) {
        byPlace[state] |= bit;
      }
      bit <<= 1;
    }
    eventsOfState = new long[played.structure().mdp().stateCount()];
    Arrays.setAll(eventsOfState, state -> byPlace[played.place().applyAsInt(state)]);
    lastStep = settings.within().orElse(Trajectories.EVER);
  }

  /**
   * The conditions by name. In a text such as {@code off:button=pressed}, the two are still one.
   */
  private static Map<String, String> events(Model model, Settings settings) {
    var events = new LinkedHashMap<String, String>();
    settings
        .events()
        .forEach(
            (given, picks) -> {
              int colon = given.equals(picks) ? endOfName(model, given) : -1;
              String name = colon < 0 ? given : given.substring(0, colon).strip();
              String condition = picks.substring(colon + 1).strip();
              require(
                  !name.isEmpty() && !condition.isEmpty(),
                  "--event " + given + ": give a name and a condition, as in off:button=pressed",
                  "event");
              require(
                  events.put(name, condition) == null,
                  "--event " + name + " is given twice; rename one",
                  "event");
            });
    return events;
  }

  /** The first colon, unless it belongs to the name of a state, label or value; else -1. */
  private static int endOfName(Model model, String text) {
    int colon = text.indexOf(':');
    boolean whole =
        colon < 0
            || model.mdp().findState(text) >= 0
            || model.labels().containsKey(text)
            || (!Picks.isCondition(model, text.substring(colon + 1))
                && Picks.isCondition(model, text));
    return whole ? -1 : colon;
  }

  @Override
  int probabilities() {
    return COLUMNS.size() * names.size();
  }

  /** Its sums are few, and the long run of a large chain can take seconds. */
  @Override
  public int piece() {
    return Math.min(super.piece(), 16 * width());
  }

  @Override
  public Table table(Tally tally) {
    var means = new Means(tally, source());
    return Table.lazy(
        ResultRows.estimatesColumns(List.of("event"), COLUMNS),
        names.size(),
        event ->
            ResultRows.estimates(
                List.of(names.get(event)),
                gamma(),
                IntStream.range(0, COLUMNS.size())
                    .mapToObj(column -> probability(means, column * names.size() + event))
                    .toList(),
                tally.errorBound(),
                tally.samples()));
  }

  @Override
  public BatchEvaluator newEvaluator() {
    return new Evaluator() {
      private final int events = names.size();
      private final double[][] byLane = new double[width()][quantities()];
      private final double[] sums = new double[quantities()];
      private final double[] least = new double[events];
      private final double[] most = new double[events];
      private final Distribution visits = new Distribution();

      @Override
      double follow(int lane) {
        double error = play.reach(eventsOfState, lastStep, least, most);
        keep(lane, 0);
        error = Math.max(error, findShares(gamma()));
        keep(lane, 1);
        error = Math.max(error, gamma() == 1 ? 0 : findShares(1));
        keep(lane, 2);
        return error;
      }

      private double findShares(double discount) {
        play.occupancy(discount, state -> eventsOfState[state], visits);
        Arrays.fill(least, 0);
        for (int entry = 0; entry < visits.size(); entry++) {
          for (long in = eventsOfState[visits.state(entry)]; in != 0; in &= in - 1) {
            least[Long.numberOfTrailingZeros(in)] += visits.mass(entry);
          }
        }
        for (int event = 0; event < events; event++) {
          most[event] = least[event] + visits.remainder();
        }
        return visits.error();
      }

      private void keep(int lane, int column) {
        System.arraycopy(least, 0, byLane[lane], column * events, events);
        System.arraycopy(most, 0, byLane[lane], probabilities() + column * events, events);
      }

      @Override
      public void add(int fromLane, int toLane) {
        for (int lane = fromLane; lane < toLane; lane++) {
          for (int quantity = 0; quantity < sums.length; quantity++) {
            sums[quantity] += byLane[lane][quantity];
          }
        }
      }

      @Override
      public void drainTo(double[] target) {
        System.arraycopy(sums, 0, target, 0, sums.length);
        Arrays.fill(sums, 0);
      }
    };
  }
}
