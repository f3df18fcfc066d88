package dev.reshuffle.core.event;

/**
 * Says that the source cannot show something. It changes no state.
 *
 * @param subject what cannot be seen, such as {@code seals} or {@code peers}
 * @param reason why not, and what would reveal it
 */
public record EvidenceMissing(String subject, String reason) implements Event {

  /** Throws {@link MalformedEventException} if a field is not valid. */
  public EvidenceMissing {
    Fields.name("subject", subject);
    Fields.present("reason", reason);
  }

  @Override
  public EventType type() {
    return EventType.EVIDENCE_MISSING;
  }
}
