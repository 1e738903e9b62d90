package org.potentia.internal.run;

import static org.potentia.model.BadInputException.require;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.potentia.belief.BeliefSettings;
import org.potentia.estimate.Recipe;
import org.potentia.estimate.Settings;
import org.potentia.format.ReadOptions;
import org.potentia.internal.estimate.Scheduler;
import org.potentia.internal.model.Spelling;
import org.potentia.model.BadInputException;
import org.potentia.pair.PairRecipe;
import org.potentia.theory.Query;

/** The values that were given for some options, and the settings that they make. Immutable. */
public final class Arguments {
  private final List<? extends Option<?, ?>> options;

  /** By key: what {@link Option#read} gave. */
  private final Map<String, List<?>> values = new HashMap<>();

  /**
   * @param given by the options' keys, in which {@code _} may stand for {@code -}; null is no value
   * @throws BadInputException for another key, or a value that cannot be read
   */
  public Arguments(
      List<? extends Option<?, ?>> options, Map<String, ? extends @Nullable Object> given) {
    this.options = options;
    List<String> keys = options.stream().map(Option::key).toList();
    for (String name : given.keySet()) {
      String key = name.replace('_', '-');
      if (!keys.contains(key)) {
        throw new BadInputException(
                "unknown option '%s'%s; the options here are %s"
                    .formatted(name, Spelling.hint(key, keys), String.join(", ", keys)))
            .about(key);
      }
      Object value = given.get(name);
      if (value != null && values.put(key, options.get(keys.indexOf(key)).read(value)) != null) {
        throw new BadInputException("'" + key + "' is given twice; remove one").about(key);
      }
    }
  }

  /** The value, if one was given. */
  public <T> Optional<T> given(Option<?, T> option) {
    return all(option).stream().findFirst();
  }

  /** The value of an option that has a default. */
  public <T> T get(Option<?, T> option) {
    return given(option).orElse(Objects.requireNonNull(option.byDefault()));
  }

  @SuppressWarnings("unchecked") // The option has read them.
  private <T> List<T> all(Option<?, T> option) {
    return (List<T>) values.getOrDefault(option.key(), List.of());
  }

  /** The threads that were given, or else these. */
  public int threads(int otherwise) {
    return Scheduler.checkThreads(given(OptionTable.THREADS).orElse(otherwise));
  }

  public int threads() {
    return threads(get(OptionTable.THREADS));
  }

  public ReadOptions readOptions() {
    return set(OptionTable.MODEL, List.of(ReadOptions.DEFAULT)).getFirst();
  }

  /** The settings for each discount. */
  public List<Settings> settings() {
    return set(OptionTable.SETTINGS, List.of(Settings.DEFAULT));
  }

  public BeliefSettings beliefs() {
    return set(OptionTable.ONE_AGENT, List.of(BeliefSettings.DEFAULT)).getFirst();
  }

  public Query query() {
    List<Option<Query, ?>> group = OptionTable.join(OptionTable.CHOICE, OptionTable.COMPARE);
    return set(group, List.of(Query.at(null).withBeliefs(beliefs()))).getFirst();
  }

  /** Each option that differs from its default, as the words of a command line. */
  public List<String> words() {
    List<String> words = new ArrayList<>();
    for (Option<?, ?> option : options) {
      for (Object value : all(option)) {
        if (!value.equals(option.byDefault())) {
          words.add("--" + option.key() + (value.equals(true) ? "" : "=" + Option.text(value)));
        }
      }
    }
    return words;
  }

  /** A recipe for each of the settings and each correlation. */
  public List<PairRecipe> pairs(List<Settings> settings) {
    return set(OptionTable.PAIR, settings.stream().map(each -> new PairRecipe(each, 0)).toList());
  }

  /** What a rollout plays: two agents' recipe if any of their options was given. */
  public Recipe rolloutRecipe() {
    List<Settings> settings = set(OptionTable.ROLLOUT_SETTINGS, List.of(Settings.DEFAULT));
    if (OptionTable.PAIR.stream().noneMatch(option -> values.containsKey(option.key()))) {
      return Recipe.of(settings.getFirst());
    }
    List<PairRecipe> pairs = pairs(settings);
    require(pairs.size() == 1, "a rollout has one --correlation; give one", "correlation");
    return pairs.getFirst();
  }

  /** Like {@link #settings}, but first checks all else that can be checked without the model. */
  public List<Settings> checkedSettings() {
    List<Settings> settings = settings();
    require(
        !get(OptionTable.SAVE_SAMPLES) || given(OptionTable.OUT).isPresent(),
        "--save-samples needs a folder; add --out DIR",
        "save-samples");
    require(
        !get(OptionTable.SAVE_SAMPLES)
            || List.of(Settings.Rows.STATES, Settings.Rows.ACTIONS)
                .contains(settings.getFirst().table()),
        "--save-samples writes POWER, which visits, events and impact do not find; drop it",
        "save-samples");
    threads();
    return settings;
  }

  /** Every combination of the starting settings with the values given. */
  private <C> List<C> set(List<Option<C, ?>> group, List<C> start) {
    List<C> settings = start;
    for (Option<C, ?> option : group) {
      settings = values.containsKey(option.key()) ? cross(settings, option) : settings;
    }
    return settings;
  }

  private <C, T> List<C> cross(List<C> settings, Option<C, T> option) {
    List<C> crossed = new ArrayList<>();
    for (C each : settings) {
      if (option.shape() == Option.Shape.REPEATED) {
        C changed = each;
        for (T value : all(option)) {
          changed = option.set(changed, value);
        }
        crossed.add(changed);
      } else {
        all(option).forEach(value -> crossed.add(option.set(each, value)));
      }
    }
    return crossed;
  }

  /** Each option that has a value or a default, for the top of {@code run.json}. */
  public Map<String, Object> describe() {
    var described = new LinkedHashMap<String, Object>();
    for (Option<?, ?> option : options) {
      List<?> given = all(option);
      Object value =
          given.isEmpty() ? option.byDefault() : given.size() > 1 ? given : given.getFirst();
      if (value != null && !OptionTable.STORAGE.contains(option)) {
        described.put(option.key(), Option.stored(value));
      }
    }
    return described;
  }
}
