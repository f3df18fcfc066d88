package dev.reshuffle.cli.report;

import dev.reshuffle.cli.console.SafeText;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Text that may quote a log, as the page shows it: control and direction characters are spelled
 * out, and what is too long loses its middle. Markup is left to the templates, which escape it.
 */
public final class Shown {
  private static final int LONGEST_WORD = 90;
  private static final int LONGEST_PHRASE = 240;
  private static final int LONGEST_PROSE = 1200;
  private static final Pattern LONG_WORD = Pattern.compile("(?<![^ ])[^ ]{" + LONGEST_WORD + ",}");

  private Shown() {}

  /** For a label or the cell of a table. */
  public static String phrase(String text) {
    return within(LONGEST_PHRASE, text);
  }

  /** For sentences. */
  public static String prose(String text) {
    return within(LONGEST_PROSE, text);
  }

  private static String within(int most, String text) {
    // Words are cut before the whole, so that one long name leaves the rest of its sentence alone.
    String safe = SafeText.of(elided(text, 4 * most));
    return elided(
        LONG_WORD
            .matcher(safe)
            .replaceAll(word -> Matcher.quoteReplacement(elided(word.group(), LONGEST_WORD))),
        most);
  }

  private static String elided(String text, int most) {
    if (text.length() <= most || text.codePointCount(0, text.length()) <= most) {
      return text;
    }
    return text.substring(0, text.offsetByCodePoints(0, most / 2))
        + "…"
        + text.substring(text.offsetByCodePoints(text.length(), 1 - most / 2));
  }
}
