package org.potentia.theory.proof;

import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.potentia.internal.exact.RationalFunction;
import org.potentia.theory.option.Menu;

/** The demand that an involution send each outcome of {@code source} to one of {@code target}. */
record Copy(Menu source, Menu target) {
  /** The demand that a set map onto itself. */
  static Copy keeping(Menu set) {
    return new Copy(set, set);
  }

  /** The members of the target that the source is sent to. */
  Menu image(Involution involution) {
    Set<Map<Integer, RationalFunction>> moved =
        source.members().stream()
            .map(outcome -> involution.apply(outcome.entries()))
            .collect(Collectors.toSet());
    return target.where(outcome -> moved.contains(outcome.entries()));
  }
}
