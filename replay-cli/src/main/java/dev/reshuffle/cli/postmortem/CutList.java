package dev.reshuffle.cli.postmortem;

import dev.reshuffle.cli.console.Console;
import dev.reshuffle.cli.words.Amounts;

/** The last line of a list that was cut. */
final class CutList {
  private CutList() {}

  /** Says how many items were left out, if any were. */
  static void printRest(Console console, int size, int mostShown) {
    if (size > mostShown) {
      console.line("  and " + Amounts.number(size - mostShown) + " more; --json lists all");
    }
  }
}
