package dev.reshuffle.core.event;

/**
 * One line of a history: an event in its envelope.
 *
 * @param event what happened
 * @param envelope when, and in what causal order
 */
public record Entry(Event event, Envelope envelope) {
  /** Throws {@link MalformedEventException} if a part is null. */
  public Entry {
    Fields.present("event", event);
    Fields.present("envelope", envelope);
  }

  /** The event in an empty envelope. */
  public static Entry of(Event event) {
    return new Entry(event, Envelope.EMPTY);
  }
}
