package dev.reshuffle.core.internal.collect;

/**
 * The right to update in place the nodes that were made under it.
 *
 * <p>A run of updates under one edit copies each node at most once. Its holder must not read an
 * older version from within that run, and must stop using the edit before sharing a version, which
 * is immutable from then on.
 */
public final class Edit {}
