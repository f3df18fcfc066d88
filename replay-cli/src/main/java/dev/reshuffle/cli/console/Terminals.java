package dev.reshuffle.cli.console;

/**
 * Which of the standard streams a person is looking at.
 *
 * @param colour whether standard output may be coloured
 * @param progress whether standard error may show a progress bar
 */
public record Terminals(boolean colour, boolean progress) {
  /** Both streams go to programs or files. */
  public static final Terminals NONE = new Terminals(false, false);

  /** Java cannot ask about one stream alone, so the launcher says which of them are terminals. */
  public static Terminals detect() {
    String told = System.getProperty("reshuffle.terminal");
    String streams = told != null ? told : hasConsole() ? "out" : "";
    boolean capable = !"dumb".equals(System.getenv("TERM"));
    boolean colourWanted = System.getenv().getOrDefault("NO_COLOR", "").isEmpty();
    return new Terminals(
        capable && colourWanted && streams.contains("out"), capable && streams.contains("err"));
  }

  // On JDK 22 to 24 there is a console even without a terminal.
  @SuppressWarnings("SystemConsoleNull")
  private static boolean hasConsole() {
    int jdk = Runtime.version().feature();
    return (jdk < 22 || jdk > 24) && System.console() != null;
  }
}
