package org.potentia.cli;

/** Which streams a person is watching. The launcher says, since Java cannot tell them apart. */
final class Terminal {
  private Terminal() {}

  static boolean showsOutput() {
    return Boolean.getBoolean("potentia.terminal.out");
  }

  static boolean showsErrors() {
    return Boolean.getBoolean("potentia.terminal.err");
  }
}
