package org.potentia.estimate;

import java.util.LinkedHashMap;
import java.util.Map;
import org.potentia.model.Mdp;
import org.potentia.reward.RewardSource;
import org.potentia.solver.Plan;

/** A job that solves each sample with one solver's plan. */
public abstract class PlannedJob implements Job {
  private final RewardSource source;
  private final Plan plan;

  protected PlannedJob(RewardSource source, Plan plan) {
    this.source = source;
    this.plan = plan;
  }

  protected final Plan plan() {
    return plan;
  }

  protected final Mdp mdp() {
    return plan.problem().mdp();
  }

  protected final double gamma() {
    return plan.problem().gamma();
  }

  @Override
  public final RewardSource source() {
    return source;
  }

  @Override
  public final int width() {
    return plan.width();
  }

  @Override
  public Map<String, Object> method() {
    var method = new LinkedHashMap<String, Object>();
    method.put("solver", plan.solver());
    method.put("kernel", plan.type().kernelName());
    method.put("sampling", source.stratified() ? "stratified" : "iid");
    return method;
  }
}
