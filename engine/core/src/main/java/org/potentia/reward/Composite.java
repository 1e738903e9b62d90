package org.potentia.reward;

import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Stream;
import org.potentia.model.BadInputException;
import org.potentia.model.Model;

/**
 * A distribution with the clauses of a spec.
 *
 * @param base a {@link Marginal} or a {@link Joint}, for the states that have no override
 * @param terms whose mean is the reward; with none, each state has a draw of its own
 * @param groups lists of names that each share a draw
 * @param unequal whether vectors that are the same in every state are left out
 */
record Composite(
    Rewards base,
    List<Term> terms,
    List<Assignment> overrides,
    List<List<String>> groups,
    boolean unequal,
    LastSampler last)
    implements Rewards {
  record Assignment(String name, Marginal marginal) implements Serializable {}

  Composite(
      Rewards base,
      List<Term> terms,
      List<Assignment> overrides,
      List<List<String>> groups,
      boolean unequal) {
    this(
        base,
        List.copyOf(terms),
        List.copyOf(overrides),
        List.copyOf(groups),
        unequal,
        new LastSampler());
    if (groups.contains(List.<String>of())) {
      throw new BadInputException("same() names no state; write same(STATE,STATE)");
    }
  }

  static Composite of(Rewards base) {
    if (base instanceof Composite composite) {
      return composite;
    }
    if (!(base instanceof Marginal || base instanceof Joint)) {
      throw new BadInputException(base + " takes no overrides, groups or conditions; drop them");
    }
    return new Composite(base, List.of(), List.of(), List.of(), false);
  }

  /** That of the override in this place, or for -1 the base. */
  Rewards distribution(int override) {
    return override < 0 ? base : overrides.get(override).marginal();
  }

  Rewards withTerm(Term term) {
    return new Composite(base, plus(terms, term), overrides, groups, unequal);
  }

  @Override
  public Rewards with(String name, Marginal marginal) {
    return new Composite(
        base, terms, plus(overrides, new Assignment(name, marginal)), groups, unequal);
  }

  @Override
  public Rewards sharing(List<String> names) {
    return new Composite(base, terms, overrides, plus(groups, List.copyOf(names)), unequal);
  }

  @Override
  public Rewards notAllEqual() {
    return new Composite(base, terms, overrides, groups, true);
  }

  @Override
  public RewardSampler on(Model model) {
    try {
      return last.on(model, () -> new SamplerBuilder(this, model).sampler());
    } catch (BadInputException e) {
      throw e.at("--rewards");
    }
  }

  @Override
  public List<Path> files() {
    return terms.stream()
        .flatMap(
            term ->
                term instanceof Features.InFile in ? Stream.of(in.file().path()) : Stream.empty())
        .toList();
  }

  @Override
  public String fingerprint() {
    return spec(Term::fingerprint);
  }

  @Override
  public String toString() {
    return spec(Term::toString);
  }

  private String spec(Function<Term, String> printer) {
    var spec = new StringJoiner(";").add(base.toString());
    for (Term term : terms) {
      spec.add(printer.apply(term));
    }
    for (Assignment override : overrides) {
      spec.add(SpecText.quote(override.name()) + "=" + override.marginal());
    }
    for (List<String> group : groups) {
      spec.add(SpecText.call(Specs.SAME, group));
    }
    return (unequal ? spec.add(Specs.NOT_ALL_EQUAL) : spec).toString();
  }

  private static <T> List<T> plus(List<T> list, T item) {
    var longer = new ArrayList<>(list);
    longer.add(item);
    return longer;
  }
}
