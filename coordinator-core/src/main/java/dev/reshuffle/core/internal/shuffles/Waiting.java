package dev.reshuffle.core.internal.shuffles;

import dev.reshuffle.core.internal.executors.Address;
import io.vavr.collection.List;

/**
 * The known copies of an attempt that a relocation cannot find.
 *
 * @param copies newest first
 * @param superseded true if it held its map index until another attempt registered
 */
record Waiting(List<Address> copies, boolean superseded) {
  static final Waiting NOTHING = new Waiting(List.empty(), false);

  Waiting at(List<Address> newCopies) {
    return new Waiting(newCopies, superseded);
  }
}
