package dev.reshuffle.cli.plan;

import dev.reshuffle.cli.options.UsageException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The words of a SQL condition, one at a time. */
final class Tokens {
  private static final Pattern TOKEN =
      Pattern.compile(
          "\\s*+('[^']*+(?:''[^']*+)*+'|\"[^\"]*+\"|`[^`]*+`|[-+]?[\\p{L}\\p{N}_.]++|<=>|[<>=!]=|<>|\\S|$)");

  private final Matcher matcher;
  private String next = "";

  Tokens(String text) {
    matcher = TOKEN.matcher(text);
    take();
  }

  /** The next token, which is empty at the end. */
  String peek() {
    return next;
  }

  String take() {
    String taken = next;
    next = matcher.find() ? matcher.group(1) : "";
    return taken;
  }

  /** Takes the next token if it is one of these, in any case. */
  boolean skip(String... choices) {
    for (String choice : choices) {
      if (next.equalsIgnoreCase(choice)) {
        take();
        return true;
      }
    }
    return false;
  }

  void require(String token) {
    if (!skip(token)) {
      throw expected(token.isEmpty() ? "AND, OR or the end" : "'" + token + "'");
    }
  }

  UsageException expected(String what) {
    return new UsageException(
        "--where: expected " + what + ", but found " + (next.isEmpty() ? "the end" : next));
  }
}
