package dev.reshuffle.core.internal.cache;

import io.vavr.control.Option;

/** What a replica holds, as far as the driver can tell. No checksum is a content of its own. */
record Content(Option<Long> checksum) {
  static final Content UNCHECKED = new Content(Option.none());

  static Content of(long checksum) {
    return new Content(Option.some(checksum));
  }

  boolean isChecked() {
    return checksum.isDefined();
  }
}
