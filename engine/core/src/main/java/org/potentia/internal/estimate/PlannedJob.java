package org.potentia.internal.estimate;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.potentia.internal.lanes.SampleBlocks;
import org.potentia.internal.reward.RewardSource;
import org.potentia.internal.solver.Plan;
import org.potentia.model.Mdp;

/** A job that solves each sample with one solver's plan. */
public abstract class PlannedJob implements Job {
  /** A few seconds' worth of visits to a transition, each for a whole batch. */
  private static final double PIECE_VISITS = 0x1p31;

  private static final double MAX_SWEEPS = 1e4;

  /** An error above this share of the rewards' spread deserves a note. */
  private static final double COARSE = 0.01;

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
  public int piece() {
    double visits = mdp().transitionCount() * Math.min(MAX_SWEEPS, 1 / (1 - gamma()));
    return width()
        * Integer.highestOneBit((int) Math.clamp(PIECE_VISITS / visits, 1, SampleBlocks.LARGEST));
  }

  @Override
  public List<String> notes() {
    var notes = new ArrayList<>(Job.super.notes());
    double error = source.rewardError(plan.problem().tolerance());
    if (source.sampler().isWide() && error > COARSE * source.sampler().spread()) {
      notes.add(
          String.format(
              Locale.ROOT,
              "at gamma %s, with rewards that span %.1e, solving can leave an error of %.1e; a"
                  + " smaller span would give narrower intervals",
              gamma(),
              source.sampler().range(),
              error));
    }
    return notes;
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
