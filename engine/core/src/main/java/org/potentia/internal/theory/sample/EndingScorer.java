package org.potentia.internal.theory.sample;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.BitSet;
import java.util.stream.IntStream;
import org.potentia.internal.estimate.PowerEvaluator;
import org.potentia.internal.reward.RewardSource;
import org.potentia.internal.solver.Plan;
import org.potentia.internal.solver.Ranker;
import org.potentia.internal.solver.graph.Graph;
import org.potentia.internal.solver.graph.StrongComponents;
import org.potentia.model.Mdp;
import org.potentia.solver.catalogue.Solvers;

/**
 * Scores 1 for the second side where optimal play surely ends among some states, and otherwise for
 * the first. It lists no RSDs: where no two can tie, the best is that of any Blackwell optimal
 * policy, and its support is the closed classes that the policy reaches.
 */
final class EndingScorer extends PowerEvaluator implements Scorer {
  private final Mdp mdp;
  private final int start;
  private final BitSet ends;
  private final Ranker ranker;
  private final long[] sure;
  private final long[] possible;

  // The states that the policy in hand reaches; their choices; and each one's place among them.
  private final IntArrayList reached = new IntArrayList();
  private final IntArrayList choices = new IntArrayList();
  private final Int2IntOpenHashMap places = new Int2IntOpenHashMap();

  EndingScorer(RewardSource source, Plan plan, int start, BitSet ends) {
    super(source, plan);
    this.mdp = plan.problem().mdp();
    this.start = start;
    this.ends = ends;
    ranker = Solvers.ranker(batch(), source.exact());
    sure = new long[mdp.choiceCount()];
    possible = sure.clone();
  }

  @Override
  public double score(long firstSample, int lanes, Score[] scores) {
    measure(firstSample, lanes);
    ranker.rank(firstSample, lanes, sure, possible);
    for (int lane = 0; lane < lanes; lane++) {
      if (!follow(lane)) {
        scores[lane] = new Score(0.5, 0.5, Call.UNDECIDED);
      } else {
        scores[lane] = endsThere() ? new Score(0, 1, Call.LESS) : new Score(1, 0, Call.GREATER);
      }
    }
    return 0;
  }

  /** Finds what the lane's policy reaches, unless some state there has no sure action. */
  private boolean follow(int lane) {
    reached.clear();
    choices.clear();
    places.clear();
    reach(start);
    while (choices.size() < reached.size()) {
      int state = reached.getInt(choices.size());
      int choice = mdp.firstChoice(state);
      while ((sure[choice] >>> lane & 1) == 0) {
        if (++choice == mdp.endChoice(state)) {
          return false;
        }
      }
      choices.add(choice);
      for (int t = mdp.firstTransition(choice); t < mdp.endTransition(choice); t++) {
        reach(mdp.target(t));
      }
    }
    return true;
  }

  private void reach(int state) {
    if (!places.containsKey(state)) {
      places.put(state, reached.size());
      reached.add(state);
    }
  }

  private boolean endsThere() {
    Graph chain =
        Graph.of(
            reached.size(),
            (list, place) -> {
              int choice = choices.getInt(place);
              for (int t = mdp.firstTransition(choice); t < mdp.endTransition(choice); t++) {
                list.add(places.get(mdp.target(t)));
              }
            });
    var classes = new StrongComponents(chain);
    var left = new BitSet();
    for (int place = 0; place < chain.nodes(); place++) {
      for (int edge = 0; edge < chain.degree(place); edge++) {
        if (classes.of(chain.neighbour(place, edge)) != classes.of(place)) {
          left.set(classes.of(place));
        }
      }
    }
    return IntStream.range(0, chain.nodes())
        .allMatch(place -> left.get(classes.of(place)) || ends.get(reached.getInt(place)));
  }
}
