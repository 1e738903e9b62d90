package org.potentia.estimate;

import org.potentia.internal.solver.Structure;
import org.potentia.model.Model;

/** A model with its {@link Structure}, which keeps whatever has been worked out about it. */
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
