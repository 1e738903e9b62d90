package org.potentia.estimate;

import java.util.function.Supplier;
import org.potentia.model.Model;
import org.potentia.solver.Memo;
import org.potentia.solver.Structure;

/** A model with whatever jobs have worked out about it, so that each is worked out once. */
public final class Subject {
  private final Model model;
  private final Memo memo = new Memo();

  public Subject(Model model) {
    this.model = model;
  }

  public Model model() {
    return model;
  }

  public Structure structure() {
    return once(Structure.class, Structure.class, () -> new Structure(model.mdp()));
  }

  /** See {@link Memo#once}. */
  public <T> T once(Object key, Class<T> type, Supplier<T> maker) {
    return memo.once(key, type, maker);
  }
}
