package dev.reshuffle.core.event;

/** Thrown on an attempt to construct an event with an invalid field. The message names it. */
public final class MalformedEventException extends IllegalArgumentException {
  MalformedEventException(String field, String problem) {
    super("'" + field + "' " + problem);
  }
}
