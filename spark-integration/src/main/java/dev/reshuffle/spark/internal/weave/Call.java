package dev.reshuffle.spark.internal.weave;

/** One call of a hooked method. */
public final class Call {
  private final Object target;
  private final Object[] arguments;

  Call(Object target, Object[] arguments) {
    this.target = target;
    this.arguments = arguments;
  }

  /** The object that the method was called on. */
  public Object target() {
    return target;
  }

  /** How many arguments the method takes in this release of Spark. */
  public int arity() {
    return arguments.length;
  }

  /** One argument, counted from 0; a primitive is boxed. */
  public <T> T argument(int index, Class<T> type) {
    return type.cast(arguments[index]);
  }
}
