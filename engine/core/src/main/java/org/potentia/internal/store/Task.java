package org.potentia.internal.store;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.potentia.estimate.Recipe;
import org.potentia.estimate.Settings;
import org.potentia.estimate.Subject;
import org.potentia.internal.estimate.Job;
import org.potentia.internal.estimate.Planning;
import org.potentia.internal.estimate.Tally;
import org.potentia.internal.format.TableHeader;
import org.potentia.internal.model.ContentHash;
import org.potentia.internal.model.Phase;
import org.potentia.model.Variable;
import org.potentia.reward.RewardSampler;
import org.potentia.table.Table;

/** A job with what it was made from, which gives it the name under which it is stored. */
public final class Task {
  private final Subject subject;
  private final Recipe recipe;
  private final Map<String, Object> options;
  private final Job job;

  /** Made when first needed, because it takes a hash of the model. */
  private volatile @Nullable JobName name;

  /**
   * Checks the recipe against the model, and plans the work.
   *
   * @param options the recipe's, by key: with the model, they decide every sample's results
   */
  public Task(Subject subject, Recipe recipe, Map<String, Object> options) {
    this.options = options;
    this.subject = subject;
    this.recipe = recipe;
    try (var _ = Phase.begin("planning for gamma " + recipe.settings().gamma())) {
      this.job = recipe.prepare(subject);
    }
  }

  public Subject subject() {
    return subject;
  }

  public Recipe recipe() {
    return recipe;
  }

  public Job job() {
    return job;
  }

  public Settings settings() {
    return recipe.settings();
  }

  /** The same for models that no setting could tell apart. */
  public static String modelId(Subject subject) {
    return subject
        .structure()
        .once(StoredModel.class, String.class, () -> StoredModel.id(subject.model()));
  }

  /** The recipe's settings by their options' names, with the sample count if that is fixed. */
  public Map<String, Object> describe() {
    var described = new LinkedHashMap<>(options);
    if (samples() > 0) {
      described.put("samples", samples());
    }
    return described;
  }

  private long samples() {
    return settings().precision().isPresent() ? 0 : Planning.sampleCount(settings(), job.source());
  }

  public JobName name() {
    JobName known = name;
    if (known == null) {
      known = new JobName(series(job.revision(), hasOwnAccuracy()), samples());
      name = known;
    }
    return known;
  }

  /**
   * The series of this job's earlier {@linkplain Job#revision revisions}, which it cannot reuse.
   */
  public List<String> outdatedSeries() {
    return IntStream.range(1, job.revision() + (hasOwnAccuracy() ? 1 : 0))
        .mapToObj(revision -> series(revision, false))
        .toList();
  }

  /** Wide rewards have a tolerance and a tally of their own, and constant ones a sample count. */
  private boolean hasOwnAccuracy() {
    RewardSampler sampler = job.source().sampler();
    return sampler.isWide() || sampler.isConstant();
  }

  private String series(int revision, boolean withSpread) {
    List<String> facts = new ArrayList<>();
    facts.add(modelId(subject));
    facts.add(CheckpointFile.VERSION + " " + job.quantities() + " " + job.source().stratified());
    var decisive = new TreeMap<>(options);
    // A file counts by its content, wherever it lies.
    decisive.keySet().removeIf(key -> decisive.containsKey(key + "-hash"));
    decisive.put("rewards", settings().rewards().fingerprint());
    if (revision > 1) {
      decisive.put("revision", revision);
    }
    decisive.forEach((key, value) -> facts.add(key + "=" + value));
    facts.addAll(StoredModel.variablesUsed(subject.model(), decisive));
    if (withSpread) {
      facts.add("spread " + job.source().sampler().spread());
    }
    return digest(facts);
  }

  /** The job's table before any sample, for its columns and its number of rows. */
  public Table blankTable() {
    return job.table(new Tally(job.quantities()));
  }

  /** The header of a table that the job made. */
  public TableHeader header(Table table) {
    return TableHeader.of(table.columns(), subject.model(), settings().by());
  }

  /**
   * Tells apart the variables of models with one {@link #modelId}; empty if that id covers them.
   */
  public static String variablesId(Subject subject) {
    return subject
        .structure()
        .once(Variable.class, String.class, () -> StoredModel.variablesId(subject.model()));
  }

  /** The solver and kernel. With others, results agree within their bounds but not to the bit. */
  public String machinery() {
    Map<String, Object> method = job.method();
    return method.get("solver") + " on " + method.get("kernel");
  }

  /** 128 bits of SHA-256, in hexadecimal. */
  static String digest(List<String> facts) {
    return new ContentHash().add(facts).hex().substring(0, 32);
  }
}
