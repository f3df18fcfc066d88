package dev.reshuffle.cli.console;

import io.vavr.collection.List;

/** Breaks prose into lines. */
public final class Wrapping {
  private Wrapping() {}

  /** At least one line, each as full as the width allows. A longer word has a line of its own. */
  public static List<String> lines(String text, int width) {
    List<String> reversed = List.empty();
    for (String word : text.split(" ", -1)) {
      boolean fits = reversed.nonEmpty() && reversed.head().length() + 1 + word.length() <= width;
      reversed =
          fits ? reversed.tail().prepend(reversed.head() + " " + word) : reversed.prepend(word);
    }
    return reversed.reverse();
  }
}
