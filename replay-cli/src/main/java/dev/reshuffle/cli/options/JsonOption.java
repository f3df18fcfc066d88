package dev.reshuffle.cli.options;

import picocli.CommandLine.Option;

/** {@code --json}. */
public final class JsonOption {
  @Option(names = "--json", description = "Print JSON, for programs.")
  private boolean wanted;

  /** Whether to print JSON. */
  public boolean isOn() {
    return wanted;
  }
}
