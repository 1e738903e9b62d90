package org.potentia.estimate;

import org.potentia.internal.solver.Structure;
import org.potentia.model.Model;

/**
 * A model, with whatever has been worked out about it, so that its estimates share that work.
 * {@link #structure} is for the engine's own use.
 */
public final class Subject {
  private final Model model;
  private final Structure structure;

  public Subject(Model model) {
    this.model = model;
    this.structure = new Structure(model.mdp());
  }

  public Model model() {
    return model;
  }

  public Structure structure() {
    return structure;
  }
}
