package org.potentia.internal.report;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.potentia.internal.model.WorldDrawing;
import org.potentia.internal.report.chart.Network;
import org.potentia.internal.store.StoredModel;
import org.potentia.model.Mdp;
import org.potentia.model.Model;
import org.potentia.model.Variable;

/**
 * What figures need of a model, whether it is live or was stored with its results.
 *
 * @param variables their names; a plain grid has {@code agent}
 * @param graph the dynamics, if they are small enough to draw
 * @param absorbs tells an absorbing state by its name, in a model without a drawing
 */
record Scene(
    Optional<Drawing> drawing,
    List<String> variables,
    Optional<Mdp> graph,
    Predicate<String> absorbs) {
  static final String AGENT = "agent";

  static Scene of(StoredModel model) {
    Optional<Drawing> drawing =
        model.grid().map(Drawing::of).or(() -> model.world().map(Drawing::of));
    boolean isGrid = drawing.isPresent() && model.world().isEmpty();
    return new Scene(
        drawing,
        isGrid ? List.of(AGENT) : List.copyOf(model.variables().keySet()),
        model.stateCount() <= Network.MAX_NODES ? model.mdp() : Optional.empty(),
        drawing.isPresent() ? _ -> false : Set.copyOf(model.absorbing())::contains);
  }

  static Scene of(Model model) {
    Mdp mdp = model.mdp();
    return new Scene(
        Optional.ofNullable(model.grid())
            .map(Drawing::of)
            .or(() -> WorldDrawing.of(model).map(Drawing::of)),
        model.grid() == null
            ? model.variables().stream().map(Variable::name).toList()
            : List.of(AGENT),
        Optional.of(mdp).filter(_ -> mdp.stateCount() <= Network.MAX_NODES),
        name -> mdp.findState(name) >= 0 && mdp.isAbsorbing(mdp.findState(name)));
  }
}
