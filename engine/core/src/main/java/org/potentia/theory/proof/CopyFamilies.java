package org.potentia.theory.proof;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.potentia.theory.option.Menu;
import org.potentia.theory.option.Outcome;

/**
 * Finds the most copies of A in B that Theorem A.13 accepts. Each needs an involution that keeps C
 * and the other copies. Any part of such a family is one too, so it is grown like a clique.
 */
final class CopyFamilies {
  /** What moving one outcome costs, in the search's steps. */
  private static final long STEPS_PER_IMAGE = 50;

  private final Menu a;
  private final Menu b;
  private final Menu c;
  private final Budget budget;

  /** The sets φA found so far, each with an involution that keeps C. */
  private final Map<Menu, Involution> images = new LinkedHashMap<>();

  private List<Involution> best = List.of();
  private int ceiling = Integer.MAX_VALUE;

  /** The images that hold all of {@code required} and lie within {@code allowed}. */
  private record Branch(Menu required, Menu allowed) {}

  /** A must not be part of B, or the identity would serve any number of times. */
  CopyFamilies(Menu a, Menu b, Menu c, Budget budget) {
    this.a = a;
    this.b = b;
    this.c = c;
    this.budget = budget;
  }

  /** The largest family found so far. It is the largest of all once {@link #search} returns. */
  List<Involution> best() {
    return best;
  }

  void search() throws Budget.Exhausted {
    listDisjointImages();
    growWithin(b.size());
    if (!images.isEmpty() && best.size() < ceiling) {
      listAllImages();
      growWithin(
          (int)
              images.keySet().stream()
                  .flatMap(image -> image.members().stream())
                  .distinct()
                  .count());
    }
  }

  /**
   * Two copies overlap as much as A overlaps each, so if A misses B they must share out the room.
   */
  private void growWithin(int room) throws Budget.Exhausted {
    if (a.without(b).equals(a)) {
      ceiling = room / a.size();
    }
    grow(Map.of(), List.copyOf(images.keySet()));
  }

  private void listDisjointImages() throws Budget.Exhausted {
    Menu unused = b;
    Menu image;
    do {
      image = image(new Branch(none(), unused));
      unused = unused.without(image);
    } while (image.size() > 0);
  }

  /** Lawler's partition: the other images first differ from a given one at each of its members. */
  private void listAllImages() throws Budget.Exhausted {
    Deque<Branch> branches = new ArrayDeque<>(List.of(new Branch(none(), b)));
    while (!branches.isEmpty()) {
      Branch branch = branches.pop();
      Menu image = image(branch);
      Menu required = branch.required;
      for (Outcome member : image.without(required).members()) {
        branches.add(new Branch(required, branch.allowed.where(other -> !other.equals(member))));
        Menu before = required;
        required = image.where(other -> other.equals(member) || before.members().contains(other));
      }
    }
  }

  /** One of the branch's images, or the empty set if it has none. */
  private Menu image(Branch branch) throws Budget.Exhausted {
    var copy = new Copy(a, branch.allowed);
    // An involution takes A onto a superset of the required ones just when it takes those into A.
    Optional<Involution> found =
        InvolutionSearch.find(List.of(copy, new Copy(branch.required, a), Copy.keeping(c)), budget);
    if (found.isEmpty()) {
      return none();
    }
    Menu image = copy.image(found.get());
    images.putIfAbsent(image, found.get());
    best = best.isEmpty() ? List.of(found.get()) : best;
    return image;
  }

  private Menu none() {
    return b.where(_ -> false);
  }

  private void grow(Map<Menu, Involution> family, List<Menu> candidates) throws Budget.Exhausted {
    if (family.size() > best.size()) {
      best = List.copyOf(family.values());
    }
    for (int i = 0; i < candidates.size(); i++) {
      if (best.size() >= Math.min(ceiling, family.size() + candidates.size() - i)) {
        return;
      }
      Optional<Map<Menu, Involution>> larger = joined(family, candidates.get(i));
      if (larger.isPresent()) {
        grow(larger.get(), candidates.subList(i + 1, candidates.size()));
      }
    }
  }

  /** The family with one more image, and new involutions for the members that need them. */
  private Optional<Map<Menu, Involution>> joined(Map<Menu, Involution> family, Menu newcomer)
      throws Budget.Exhausted {
    Map<Menu, Involution> larger = new LinkedHashMap<>(family);
    larger.put(newcomer, images.get(newcomer));
    for (Map.Entry<Menu, Involution> member : larger.entrySet()) {
      List<Copy> demands = new ArrayList<>();
      larger.keySet().stream()
          .filter(other -> !other.equals(member.getKey()))
          .forEach(other -> demands.add(Copy.keeping(other)));
      budget.spend(STEPS_PER_IMAGE * a.size() * demands.size());
      if (!demands.stream().allMatch(kept -> kept.image(member.getValue()).size() == a.size())) {
        demands.addAll(List.of(new Copy(a, member.getKey()), Copy.keeping(c)));
        Optional<Involution> found = InvolutionSearch.find(demands, budget);
        if (found.isEmpty()) {
          return Optional.empty();
        }
        member.setValue(found.get());
      }
    }
    return Optional.of(larger);
  }
}
