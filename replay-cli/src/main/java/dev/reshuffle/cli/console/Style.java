package dev.reshuffle.cli.console;

/** The few ways in which a line can stand out on a terminal. */
public enum Style {
  /** No emphasis. */
  PLAIN(""),
  /** A heading. */
  BOLD("1"),
  /** Something went wrong. */
  BAD("1;31"),
  /** All is well. */
  GOOD("1;32"),
  /** Neither: look closer. */
  WARNING("1;33"),
  /** Background detail. */
  FAINT("2");

  private final String code;

  Style(String code) {
    this.code = code;
  }

  String paint(String text) {
    return code.isEmpty() ? text : "\u001b[" + code + "m" + text + "\u001b[0m";
  }
}
