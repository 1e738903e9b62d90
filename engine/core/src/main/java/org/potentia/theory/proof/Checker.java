package org.potentia.theory.proof;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.potentia.internal.exact.RationalFunction;
import org.potentia.theory.option.Menu;
import org.potentia.theory.option.Outcome;

/** Verifies certificates straight from the definitions, by comparing sets of exact vectors. */
public final class Checker {
  private Checker() {}

  /** Whether φY ⊆ X. */
  public static boolean copies(Involution phi, Menu y, Menu x) {
    return moved(Involution.IDENTITY, x).containsAll(moved(phi, y));
  }

  /** Whether one of {@code witnesses} lies outside φY. */
  public static boolean leavesOut(Involution phi, Menu y, Menu witnesses) {
    return !moved(phi, y).containsAll(moved(Involution.IDENTITY, witnesses));
  }

  /** Whether B_i = φ_i A ⊆ B, φ_i C = C, and φ_i B_j = B_j whenever i ≠ j. */
  public static boolean copiesEach(List<Involution> phis, Menu a, Menu b, Menu c) {
    for (int i = 0; i < phis.size(); i++) {
      if (!copies(phis.get(i), a, b) || !copies(phis.get(i), c, c)) {
        return false;
      }
      for (int j = 0; j < phis.size(); j++) {
        Set<Map<Integer, RationalFunction>> other = moved(phis.get(j), a);
        if (i != j && !other.stream().map(phis.get(i)::apply).allMatch(other::contains)) {
          return false;
        }
      }
    }
    return true;
  }

  /** Stops a certificate that does not pass from ever being reported. */
  static void require(boolean verified) {
    if (!verified) {
      throw new IllegalStateException("the checker rejects a certificate that the search found");
    }
  }

  private static Set<Map<Integer, RationalFunction>> moved(Involution phi, Menu set) {
    Set<Map<Integer, RationalFunction>> vectors = new HashSet<>();
    for (Outcome outcome : set.members()) {
      vectors.add(phi.apply(outcome.entries()));
    }
    return vectors;
  }
}
