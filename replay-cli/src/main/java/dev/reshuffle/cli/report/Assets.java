package dev.reshuffle.cli.report;

import io.vavr.collection.List;

/**
 * All the style and code that a page may use.
 *
 * @param styles its style sheets
 * @param scripts its scripts, in the order in which they run
 */
public record Assets(List<Asset> styles, List<Asset> scripts) {

  static Assets load() {
    return new Assets(
        List.of("page.css", "timeline.css").map(Asset::named),
        List.of("events.js", "timeline.js", "findings.js").map(Asset::named));
  }

  /** A Content-Security-Policy that allows these, and nothing else: no request of any kind. */
  public String policy() {
    return "default-src 'none'; base-uri 'none'; form-action 'none'; style-src "
        + styles.map(Asset::hashSource).mkString(" ")
        + "; script-src "
        + scripts.map(Asset::hashSource).mkString(" ");
  }
}
