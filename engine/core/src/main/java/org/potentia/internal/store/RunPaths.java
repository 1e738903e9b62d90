package org.potentia.internal.store;

import java.nio.file.Path;

/** Where a run's files lie. */
public record RunPaths(Path root) {
  public Path record() {
    return root.resolve("run.json");
  }

  public Path status() {
    return root.resolve("status.json");
  }

  public Path checkpoints() {
    return root.resolve("checkpoints");
  }

  Path models() {
    return root.resolve("models");
  }

  public Path model(String id) {
    return models().resolve(id + ".json");
  }

  public Path array(String kind) {
    return root.resolve(kind + ".npy");
  }

  Path page() {
    return root.resolve("report.html");
  }

  Path figures() {
    return root.resolve("figures");
  }

  Path picture(String name) {
    return figures().resolve(name);
  }

  Path earlier() {
    return root.resolve("earlier");
  }

  Path runManifest() {
    return root.resolve(".potentia-run.json");
  }

  Path reportManifest() {
    return root.resolve(".potentia-report.json");
  }
}
