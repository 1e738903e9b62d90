package org.potentia.model;

import static org.potentia.model.BadInputException.require;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.potentia.internal.model.Limits;
import org.potentia.internal.model.Numbering;

/**
 * Builds the model of all the states that a start state reaches, by breadth-first search. The start
 * is state 0.
 *
 * {@snippet :
 * Model counter =
 *     Explorer.from(0, (n, next) -> next.add("add", Math.min(n + 1, 9), 0.5).add("add", 0, 0.5))
 *         .variable("count", n -> n)
 *         .build();
 * }
 *
 * @param <S> a state: any immutable value with {@code equals} and {@code hashCode}, such as a
 *     record
 */
public final class Explorer<S> {
  private static final int STATES_PER_REPORT = 1024;

  /** The dynamics. */
  @FunctionalInterface
  public interface Step<S> {
    /** Adds where each of the state's actions leads. A state to which it adds nothing absorbs. */
    void from(S state, Successors<S> next);
  }

  /** Collects one state's transitions, in any order. Repeats add up. */
  public interface Successors<S> {
    Successors<S> add(String action, S next, double probability);

    default Successors<S> add(String action, S next) {
      return add(action, next, 1);
    }
  }

  /** Hears how far the search has come. It may throw, to stop it. */
  @FunctionalInterface
  public interface Progress {
    /** So many states have been stepped from, of those found. At the end the two are equal. */
    void report(int explored, int found);
  }

  private final S start;
  private final Step<S> step;
  private final Map<String, Function<? super S, ?>> variables = new LinkedHashMap<>();
  private final Map<String, Predicate<? super S>> labels = new LinkedHashMap<>();
  private Function<? super S, String> naming = String::valueOf;
  private boolean named;
  private int limit = Limits.MAX_STATES;
  private Progress progress = (_, _) -> {};

  private Explorer(S start, Step<S> step) {
    this.start = start;
    this.step = step;
  }

  public static <S> Explorer<S> from(S start, Step<S> step) {
    return new Explorer<>(start, step);
  }

  /** Adds a {@link Variable}, whose values are the texts of what the function gives. */
  public Explorer<S> variable(String name, Function<? super S, ?> value) {
    require(
        variables.putIfAbsent(name, value) == null,
        "two variables are named '" + name + "'; rename one");
    return this;
  }

  /** Adds one of the {@linkplain Model#labels labels}. */
  public Explorer<S> label(String name, Predicate<? super S> holds) {
    require(
        labels.putIfAbsent(name, holds) == null, "two labels are named '" + name + "'; rename one");
    return this;
  }

  /**
   * Names the states. By default they are named like {@code agent=(1,2) key=held} if the variables
   * tell them apart, and otherwise by their {@code toString}.
   */
  public Explorer<S> names(Function<? super S, String> name) {
    naming = name;
    named = true;
    return this;
  }

  /** Refuses a model with more states. The heap and the limits on every model apply too. */
  public Explorer<S> limit(int states) {
    require(states > 0, "the limit is " + states + " states; give at least 1");
    limit = Math.min(states, Limits.MAX_STATES);
    return this;
  }

  /** Reports after every 1,024 states, and at the end. */
  public Explorer<S> progress(Progress listener) {
    progress = listener;
    return this;
  }

  /**
   * Runs the search.
   *
   * @throws BadInputException if the model is past a limit, two states share a name, or an action's
   *     probabilities do not sum to 1
   */
  public Model build() {
    var states = new ArrayList<S>();
    var rows = new MdpRows();
    new Search(states, rows).run();
    var columns = new ArrayList<Variable>();
    variables.forEach((name, value) -> columns.add(variable(name, value, states)));
    var labelled = new LinkedHashMap<String, List<Integer>>();
    labels.forEach(
        (name, holds) ->
            labelled.put(
                name,
                IntStream.range(0, states.size())
                    .filter(s -> holds.test(states.get(s)))
                    .boxed()
                    .toList()));
    Model model = Model.of(rows.build(names(states, columns))).withLabels(labelled);
    return columns.isEmpty() ? model : model.withVariables(columns);
  }

  private Variable variable(String name, Function<? super S, ?> value, List<S> states) {
    var texts = new Numbering();
    var known = new Object2IntOpenHashMap<@Nullable Object>();
    int[] indices = new int[states.size()];
    for (int s = 0; s < indices.length; s++) {
      indices[s] =
          known.computeIfAbsent(value.apply(states.get(s)), v -> texts.number(String.valueOf(v)));
    }
    return Variable.of(name, texts.names, indices);
  }

  private Names names(List<S> states, List<Variable> columns) {
    if (!named && !columns.isEmpty()) {
      var spelt = new SpeltNames(columns);
      if (spelt.areDistinct()) {
        return spelt;
      }
    }
    var names = new Numbering();
    for (int s = 0; s < states.size(); s++) {
      String name = naming.apply(states.get(s));
      if (names.number(name) != s) {
        throw new BadInputException(
            "two unequal states are named '" + name + "'; name them apart, or make them equal");
      }
    }
    return Names.of(names.names.toArray(String[]::new));
  }

  private final class Search implements Successors<S> {
    private static final int ADDS_PER_CHECK = 1 << 16;

    // A hash table of the states' numbers: the last with each hash code, and the one before each.
    // One that held the states themselves would keep the collector busy.
    private final Int2IntOpenHashMap lastByHash = new Int2IntOpenHashMap();
    private final IntArrayList sameHash = new IntArrayList();

    private final List<S> states;
    private final MdpRows rows;
    private int explored;
    private long adds;

    Search(List<S> states, MdpRows rows) {
      this.states = states;
      this.rows = rows;
      lastByHash.defaultReturnValue(-1);
    }

    void run() {
      number(start);
      while (explored < states.size()) {
        step.from(states.get(explored), this);
        try {
          rows.endState();
        } catch (BadInputException e) {
          throw e.at("state '" + naming.apply(states.get(explored)) + "'");
        }
        if (++explored % STATES_PER_REPORT == 0 || explored == states.size()) {
          progress.report(explored, states.size());
        }
      }
    }

    @Override
    public Successors<S> add(String action, S next, double probability) {
      // What has no chance is not reached.
      rows.add(action, probability > 0 ? number(next) : explored, probability);
      if (++adds % ADDS_PER_CHECK == 0) {
        checkSize();
      }
      return this;
    }

    private int number(S state) {
      int hash = Objects.hashCode(state);
      for (int s = lastByHash.get(hash); s >= 0; s = sameHash.getInt(s)) {
        if (Objects.equals(states.get(s), state)) {
          return s;
        }
      }
      if (states.size() == limit) {
        throw new BadInputException(
            String.format(
                Locale.ROOT,
                "the model has more than %,d states, which is the limit; make it smaller%s",
                limit,
                limit < Limits.MAX_STATES ? ", or raise the limit" : ""));
      }
      sameHash.add(lastByHash.put(hash, states.size()));
      states.add(state);
      return states.size() - 1;
    }

    private void checkSize() {
      double bytes =
          Limits.searchBytes(
              states.size(), variables.size(), rows.choiceCount(), rows.transitionCount());
      if (!Limits.allow(states.size(), rows.transitionCount(), bytes)) {
        throw Limits.unfinished(states.size(), rows.transitionCount(), bytes);
      }
    }
  }
}
