package org.potentia.internal.solver.graph;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Arranges one row's choices as a stencil of a {@link RowTable}. It factors out what they have in
 * common, P(t|s,a) = min_b P(t|s,b) + the rest, and drops repeated choices. It then orders the sums
 * and numbers the targets by their probabilities, so that rows which differ only in their direction
 * or in the order of their actions mostly get the same stencil.
 */
final class StencilBuilder {
  /** With more choices than this, they are sorted once, and not again after each is placed. */
  private static final int FEW_CHOICES = 12;

  private static final int UNNUMBERED = Integer.MAX_VALUE;

  final IntArrayList codes = new IntArrayList();
  final DoubleArrayList weights = new DoubleArrayList();

  /** The targets, as they were given, in the order of their numbers. */
  final IntArrayList numbered = new IntArrayList();

  private final int[] numberOf;
  private final List<Sum> certain = new ArrayList<>();
  private final List<Sum> uncertain = new ArrayList<>();
  private List<Term> terms = new ArrayList<>();

  private record Term(int target, double probability) {}

  private record Sum(List<Term> terms, double leaving) {}

  StencilBuilder(int targets) {
    numberOf = new int[targets];
    Arrays.fill(numberOf, UNNUMBERED);
  }

  void addTerm(int target, double probability) {
    terms.add(new Term(target, probability));
  }

  void endChoice(boolean loops) {
    terms.sort(this::compareTerms);
    double leaving = 0;
    for (Term term : terms) {
      leaving += term.probability;
    }
    // A choice with one outcome would leave the others nothing to share.
    boolean isCertain = terms.size() == (loops ? 0 : 1);
    (isCertain ? certain : uncertain).add(new Sum(terms, loops ? leaving : 1));
    terms = new ArrayList<>();
  }

  void build() {
    List<Term> shared = takeShared();
    List<Sum> later = ordered(uncertain);
    number(shared);
    for (Sum sum : ordered(certain)) {
      write(sum.terms, RowTable.END_OF_CHOICE, sum.leaving);
    }
    if (!shared.isEmpty()) {
      write(shared, RowTable.END_OF_SHARED, 0);
    }
    for (Sum sum : later) {
      write(sum.terms, RowTable.END_OF_CHOICE, sum.leaving);
    }
  }

  /** Takes from the uncertain choices the terms that they all have. */
  private List<Term> takeShared() {
    List<Term> shared = new ArrayList<>();
    if (uncertain.size() < 2) {
      return shared;
    }
    int[] counts = new int[numberOf.length];
    double[] least = new double[numberOf.length];
    for (Sum sum : uncertain) {
      for (Term term : sum.terms) {
        int target = term.target;
        least[target] =
            counts[target]++ == 0 ? term.probability : Math.min(least[target], term.probability);
      }
    }
    for (int target = 0; target < counts.length; target++) {
      if (counts[target] == uncertain.size()) {
        shared.add(new Term(target, least[target]));
      } else {
        least[target] = 0;
      }
    }
    for (Sum sum : uncertain) {
      sum.terms.replaceAll(term -> new Term(term.target, term.probability - least[term.target]));
      sum.terms.removeIf(term -> term.probability == 0);
    }
    return shared;
  }

  /** Takes the least sum that is left, again and again, and numbers its targets. */
  private List<Sum> ordered(List<Sum> sums) {
    List<Sum> ordered = new ArrayList<>();
    for (int placed = 0; placed < sums.size(); placed++) {
      if (placed == 0 || sums.size() <= FEW_CHOICES) {
        List<Sum> left = sums.subList(placed, sums.size());
        for (Sum sum : left) {
          sum.terms.sort(this::compareTerms);
        }
        left.sort(this::compareSums);
      }
      Sum sum = sums.get(placed);
      if (placed == 0 || compareSums(sum, ordered.getLast()) != 0) {
        number(sum.terms);
        ordered.add(sum);
      }
    }
    return ordered;
  }

  private void number(List<Term> sum) {
    sum.sort(this::compareTerms);
    for (Term term : sum) {
      if (numberOf[term.target] == UNNUMBERED) {
        numberOf[term.target] = numbered.size();
        numbered.add(term.target);
      }
    }
  }

  private void write(List<Term> sum, int end, double weight) {
    sum.sort(this::compareTerms);
    for (Term term : sum) {
      codes.add(numberOf[term.target]);
      weights.add(term.probability);
    }
    codes.add(end);
    weights.add(weight);
  }

  /** Small terms come first, which keeps a sum's rounding small. */
  private int compareTerms(Term a, Term b) {
    int order = compareLooks(a, b);
    return order != 0 ? order : Integer.compare(a.target, b.target);
  }

  private int compareLooks(Term a, Term b) {
    int order = Double.compare(a.probability, b.probability);
    return order != 0 ? order : Integer.compare(numberOf[a.target], numberOf[b.target]);
  }

  private int compareSums(Sum a, Sum b) {
    int order = Integer.compare(a.terms.size(), b.terms.size());
    order = order != 0 ? order : Double.compare(a.leaving, b.leaving);
    for (int i = 0; order == 0 && i < a.terms.size(); i++) {
      order = compareLooks(a.terms.get(i), b.terms.get(i));
    }
    for (int i = 0; order == 0 && i < a.terms.size(); i++) {
      order = Integer.compare(a.terms.get(i).target, b.terms.get(i).target);
    }
    return order;
  }
}
