package org.potentia.internal.format.world;

import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.potentia.internal.model.Limits;

/**
 * Refuses a world that is far too large in a moment, where the search would first fill the heap.
 *
 * <p>The product of the variables' ranges is no proof: twenty vases give some hundred states in a
 * corridor, and many millions in a room. So it takes independent random walks, and counts the
 * states at which just one of them stops, f1, and just two, f2. However uneven the walks are, there
 * are at least E[f1]² / 2E[f2] states (Chao, 1984, "Nonparametric estimation of the number of
 * classes in a population"). A world is refused only if that is too many with f2 raised by five
 * standard deviations.
 *
 * <p>The bound is weak if many walks end alike, as long ones do, with all boxes in corners. So they
 * are short, and start from a pool of states that differ in more than the agent's cell.
 */
final class SizeProbe extends Step {
  private static final int FIRST_POOL = 64;
  private static final int POOL_WALK = 12;
  private static final int COUNTED_WALK = 80;

  /** The walks for each state that the pool is to gain, after which it is taken to be complete. */
  private static final int PATIENCE = 10;

  /** About what f2 is if the world just fits. */
  private static final int PAIRS = 200;

  private final World world;
  private final List<Agent.Action> actions;
  private final SplittableRandom random = new SplittableRandom(0);
  private final List<Variables.State> pool = new ArrayList<>();

  /** Hash codes of the pool's states, but for the agent's own variables. */
  private final IntOpenHashSet pooled = new IntOpenHashSet();

  // How many outcomes this step has, and all steps so far.
  private double outcomes;
  private double allOutcomes;
  private long steps;

  /** The steps that changed more than the agent's own variables. */
  private long changes;

  SizeProbe(World world, List<Agent.Action> actions) {
    super(world.variables.start());
    this.world = world;
    this.actions = actions;
    pool.add(world.variables.pack(before));
  }

  @Override
  int pick(int count) {
    outcomes *= count;
    return random.nextInt(count);
  }

  /** Only an ending is left to chance, and walks avoid those. */
  @Override
  boolean happens(double chance) {
    return chance == 1;
  }

  /** Given a rough upper bound on the states, which spares most worlds the work. */
  void refuseIfTooLarge(double most) {
    walk(POOL_WALK, true);
    boolean growing = most > capacity();
    for (int wanted = FIRST_POOL; growing; wanted *= 2) {
      for (long tries = 0; pool.size() < wanted && tries < (long) PATIENCE * wanted; tries++) {
        walk(POOL_WALK, true);
      }
      double capacity = capacity();
      double least =
          (double) pool.size() * world.board.floorCount() * (world.turns ? 4 : 1) > capacity
              ? lowerBound(capacity)
              : 0;
      if (least > capacity) {
        throw Limits.unfinished(least, least * transitionsPerState(), bytes(least));
      }
      growing = pool.size() >= wanted && 8.0 * wanted < capacity;
    }
  }

  private double lowerBound(double capacity) {
    var stops = new Object2IntOpenHashMap<Variables.State>();
    for (int walks = (int) Math.sqrt(2 * PAIRS * capacity); walks > 0; walks--) {
      walk(COUNTED_WALK + random.nextInt(2), false);
      stops.addTo(world.variables.pack(before), 1);
    }
    double once = (double) stops.values().intStream().filter(count -> count == 1).count();
    double twice = (double) stops.values().intStream().filter(count -> count == 2).count();
    double chao = Math.floor(once * once / (2 * (twice + 5 * Math.sqrt(twice) + 15)));
    return Math.max(pool.size(), chao);
  }

  /** From a state of the pool, to one that it leaves in {@link #before}. */
  private void walk(int length, boolean pooling) {
    world.variables.unpack(pool.get(random.nextInt(pool.size())), before);
    int action = random.nextInt(actions.size());
    for (int i = 0; i < length; i++) {
      // Keeping on in one direction covers more ground.
      action = random.nextBoolean() ? action : random.nextInt(actions.size());
      undo();
      outcomes = 1;
      world.play(this, actions.get(action));
      allOutcomes += outcomes;
      steps++;
      int others = world.turns ? 2 : 1;
      boolean changed = !Arrays.equals(before, others, now.length, now, others, now.length);
      changes += changed ? 1 : 0;
      // Unless things move by themselves, the pool has them more varied than a walk would leave.
      if (world.hasEnded(this) || (changed && !pooling && 2 * changes < steps)) {
        continue;
      }
      System.arraycopy(now, 0, before, 0, now.length);
      Arrays.fill(now, 0, others, 0);
      if (pooling && changed && pooled.add(world.variables.pack(now).hashCode())) {
        pool.add(world.variables.pack(before));
      }
    }
  }

  /** On the low side, since walks favour the cells from which a ghost has most ways. */
  private double transitionsPerState() {
    return actions.size() * Math.max(1, allOutcomes / (double) steps / 2);
  }

  private double bytes(double states) {
    return Limits.searchBytes(
        states, now.length, states * actions.size(), states * transitionsPerState());
  }

  /** A little more than the most states that the limits and the heap allow. */
  private double capacity() {
    double states = 1;
    while (Limits.allow(states, states * transitionsPerState(), bytes(states))) {
      states *= 1.05;
    }
    return states;
  }
}
