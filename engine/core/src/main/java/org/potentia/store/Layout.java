package org.potentia.store;

import java.nio.file.Path;

/** Where a run's files lie. */
record Layout(Path root) {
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

  Path earlier(int number) {
    return root.resolve("earlier", Integer.toString(number));
  }
}
