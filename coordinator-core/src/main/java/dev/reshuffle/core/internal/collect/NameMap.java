package dev.reshuffle.core.internal.collect;

import io.vavr.collection.Iterator;
import io.vavr.collection.List;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A persistent hash table from names, for the look-ups that every event makes. Unlike Vavr's maps,
 * it finds a value in a fixed number of steps and allocates nothing. In return, an update copies a
 * page of buckets and the list of pages. Its layout and its order depend on the names alone.
 *
 * @param <V> the values
 */
public final class NameMap<V> {
  private static final int PAGE_BITS = 4;
  private static final int PAGE = 1 << PAGE_BITS;

  // A power of two of pages. A bucket is a chain of entries, sorted by name.
  private final @Nullable Entry<V>[][] pages;
  private final int size;

  private record Entry<V>(String name, V value, @Nullable Entry<V> next) {}

  private NameMap(@Nullable Entry<V>[][] pages, int size) {
    this.pages = pages;
    this.size = size;
  }

  /** The map without names. */
  public static <V> NameMap<V> empty() {
    return new NameMap<>(emptyPages(1), 0);
  }

  /** The number of names. */
  public int size() {
    return size;
  }

  /** The value of the name, or null. */
  public @Nullable V get(String name) {
    int hash = hash(name);
    Entry<V> entry = pages[page(hash, pages.length)][hash & (PAGE - 1)];
    while (entry != null && !entry.name().equals(name)) {
      entry = entry.next();
    }
    return entry == null ? null : entry.value();
  }

  /** This map with the name set to the value. */
  public NameMap<V> put(String name, V value) {
    int newSize = get(name) == null ? size + 1 : size;
    @Nullable Entry<V>[][] copy =
        2L * newSize > (long) PAGE * pages.length ? doubled() : pages.clone();
    int page = page(hash(name), copy.length);
    copy[page] = copy[page].clone();
    set(copy, name, value);
    return new NameMap<>(copy, newSize);
  }

  /** The values. */
  public Iterator<V> values() {
    return entries().map(Entry::value);
  }

  private Iterator<Entry<V>> entries() {
    return Iterator.of(pages).flatMap(Arrays::asList).flatMap(NameMap::chain);
  }

  private @Nullable Entry<V>[][] doubled() {
    @Nullable Entry<V>[][] more = emptyPages(2 * pages.length);
    entries().forEach(entry -> set(more, entry.name(), entry.value()));
    return more;
  }

  private static <V> void set(@Nullable Entry<V>[][] pages, String name, V value) {
    int hash = hash(name);
    @Nullable Entry<V>[] page = pages[page(hash, pages.length)];
    Entry<V> rest = page[hash & (PAGE - 1)];
    List<Entry<V>> passed = List.empty();
    for (; rest != null && rest.name().compareTo(name) < 0; rest = rest.next()) {
      passed = passed.prepend(rest);
    }
    Entry<V> changed =
        new Entry<>(name, value, rest != null && rest.name().equals(name) ? rest.next() : rest);
    page[hash & (PAGE - 1)] =
        passed.foldLeft(changed, (next, entry) -> new Entry<>(entry.name(), entry.value(), next));
  }

  private static <V> List<Entry<V>> chain(@Nullable Entry<V> first) {
    List<Entry<V>> entries = List.empty();
    for (Entry<V> entry = first; entry != null; entry = entry.next()) {
      entries = entries.prepend(entry);
    }
    return entries;
  }

  private static int page(int hash, int pages) {
    return (hash >>> PAGE_BITS) & (pages - 1);
  }

  /** Executor ids are consecutive numbers, whose own hashes would share a few buckets. */
  private static int hash(String name) {
    return (int) ((name.hashCode() * 0x9E3779B97F4A7C15L) >>> 32);
  }

  @SuppressWarnings("unchecked") // They hold no entry of any type.
  private static <V> @Nullable Entry<V>[][] emptyPages(int count) {
    return (Entry<V>[][]) new Entry<?>[count][PAGE];
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof NameMap<?> that && Arrays.deepEquals(pages, that.pages);
  }

  @Override
  public int hashCode() {
    return Arrays.deepHashCode(pages);
  }
}
