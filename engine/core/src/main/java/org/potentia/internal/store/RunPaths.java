package org.potentia.internal.store;

import java.nio.file.Path;

/** Where a run's files lie. */
record RunPaths(Path root) {
  Path record() {
    return root.resolve("run.json");
  }

  Path status() {
    return root.resolve("status.json");
  }

  Path checkpoints() {
    return root.resolve("checkpoints");
  }

  Path models() {
    return root.resolve("models");
  }

  Path model(String id) {
    return models().resolve(id + ".json");
  }

  Path array(String kind) {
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
