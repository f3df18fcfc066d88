package dev.reshuffle.cli.plan;

import dev.reshuffle.core.bucket.Value;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Locale;

/**
 * Reads Spark SQL's literals. A history has no column types, so the literal's own must be right.
 */
final class Literals {
  private static final String CHOICES =
      "a value such as 1, 1L, 1.5D, 1.5F, 'text', true, DATE '2026-01-31' or"
          + " TIMESTAMP '2026-01-31T12:00:00Z'";

  private Literals() {}

  /** Whether the token is a number that says nothing of its type, and so is read as an int. */
  static boolean isPlainInt(String token) {
    return token.matches("[-+]?\\d{1,10}") && Long.parseLong(token) == (int) Long.parseLong(token);
  }

  static Value take(Tokens tokens) {
    try {
      Value value;
      if (tokens.skip("date")) {
        value = Value.of(LocalDate.parse(unquoted(tokens.peek())));
      } else if (tokens.skip("timestamp")) {
        value = Value.of(Instant.parse(unquoted(tokens.peek())));
      } else {
        value = isQuoted(tokens.peek()) ? Value.of(unquoted(tokens.peek())) : bare(tokens.peek());
      }
      tokens.take();
      return value;
    } catch (NumberFormatException | DateTimeException | ArithmeticException e) {
      throw tokens.expected(CHOICES);
    }
  }

  private static Value bare(String token) {
    String word = token.toLowerCase(Locale.ROOT);
    if (word.equals("null")) {
      return Value.NULL;
    }
    if (word.equals("true") || word.equals("false")) {
      return Value.of(word.equals("true"));
    }
    int last = Math.max(0, word.length() - 1);
    String number = word.substring(0, last);
    return switch (word.substring(last)) {
      case "l" -> Value.of(Long.parseLong(number));
      case "s", "y" -> Value.of(Integer.parseInt(number));
      case "f" -> Value.of(Float.parseFloat(number));
      case "d" -> Value.of(Double.parseDouble(number));
      default ->
          isPlainInt(word) ? Value.of(Integer.parseInt(word)) : Value.of(Long.parseLong(word));
    };
  }

  private static boolean isQuoted(String token) {
    return token.length() > 1 && (token.startsWith("'") || token.startsWith("\""));
  }

  private static String unquoted(String token) {
    String quote = isQuoted(token) ? token.substring(0, 1) : "";
    return token
        .substring(quote.length(), token.length() - quote.length())
        .replace(quote + quote, quote);
  }
}
