package dev.reshuffle.store;

/** A subscriber's place with a {@link Coordinator}. */
public interface Subscription extends AutoCloseable {

  /** Stops the calls. One that is under way on another thread may still finish. */
  @Override
  void close();
}
