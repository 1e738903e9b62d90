package org.potentia.testing;

import org.potentia.model.Mdp;
import org.potentia.model.Model;
import org.potentia.model.Pomdp;
import org.potentia.model.PomdpBuilder;

/** Models whose POWER has a closed form at every discount. */
public final class TinyModels {
  private TinyModels() {}

  /** One state, s, whose POWER is its reward. */
  public static Model one() {
    return Model.of(Mdp.builder().add("s", "stay", "s", 1).build());
  }

  /**
   * From s to a or b, for ever. The POWER of s, the first state, is the better of their rewards.
   */
  public static Model two() {
    return Model.of(
        Mdp.builder()
            .add("s", "l", "a", 1)
            .add("s", "r", "b", 1)
            .add("a", "l", "a", 1)
            .add("a", "r", "a", 1)
            .add("b", "l", "b", 1)
            .add("b", "r", "b", 1)
            .build());
  }

  /** The same as a POMDP in which nothing is seen, which costs nothing as nothing is random. */
  public static Model blindTwo() {
    Mdp mdp = two().mdp();
    PomdpBuilder builder = Pomdp.builder(mdp);
    for (int state = 0; state < mdp.stateCount(); state++) {
      builder.addForAnyAction(state, builder.observation("dark"), 1);
    }
    return Model.of(builder.build());
  }
}
