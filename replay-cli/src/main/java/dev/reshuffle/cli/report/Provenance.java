package dev.reshuffle.cli.report;

import io.vavr.collection.List;

/**
 * Where a report's history came from.
 *
 * @param arguments the sources and rules, as words of a shell command
 * @param warnings what reading them warned of, which the reader of a forwarded page never saw
 */
public record Provenance(String arguments, List<String> warnings) {}
