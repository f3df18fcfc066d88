package dev.reshuffle.core.internal.collect;

import static org.assertj.core.api.Assertions.assertThat;

import io.vavr.collection.List;
import java.util.ArrayList;
import java.util.TreeMap;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class LongMapTest {

  @Provide
  Arbitrary<java.util.List<Long>> keys() {
    return Arbitraries.oneOf(
            Arbitraries.longs(),
            Arbitraries.longs().between(-70, 1100),
            Arbitraries.longs().between(0, 40))
        .list()
        .ofMaxSize(200);
  }

  @Property(tries = 500, seed = "1")
  void behavesLikeASortedMap(
      @ForAll("keys") java.util.List<Long> toggled, @ForAll long from, @ForAll long to) {
    TreeMap<Long, String> model = new TreeMap<>();
    LongMap<String> map = LongMap.empty();
    Edit edit = new Edit();
    for (long key : List.ofAll(toggled).appendAll(toggled.subList(0, toggled.size() / 2))) {
      assertThat(map.get(key)).isEqualTo(model.get(key));
      if (model.remove(key) == null) {
        model.put(key, "v" + key);
        map = map.put(edit, key, "v" + key);
      } else {
        map = map.remove(edit, key);
      }
    }
    ArrayList<Long> inRange = new ArrayList<>();
    map.forEach(from, to, (key, value) -> inRange.add(key));

    assertThat(map.values().toList()).containsExactlyElementsOf(model.values());
    assertThat(map.size()).isEqualTo(model.size());
    assertThat(inRange)
        .isEqualTo(model.keySet().stream().filter(key -> from <= key && key <= to).toList());
    assertThat(map).isEqualTo(of(model.descendingKeySet())).hasSameHashCodeAs(of(model.keySet()));
  }

  @Property(tries = 300, seed = "2")
  void aVersionIsUntouchedByLaterEdits(
      @ForAll("keys") java.util.List<Long> first, @ForAll("keys") java.util.List<Long> later) {
    LongMap<String> old = of(first);
    Edit edit = new Edit();
    LongMap<String> changed =
        List.ofAll(later).appendAll(first).foldLeft(old, (map, key) -> map.put(edit, key, "new"));
    LongMap<String> emptied =
        List.ofAll(later).appendAll(first).foldLeft(changed, (map, key) -> map.remove(edit, key));

    assertThat(emptied.isEmpty()).isTrue();
    assertThat(old).isEqualTo(of(first));
  }

  private static LongMap<String> of(Iterable<Long> keys) {
    Edit edit = new Edit();
    return List.ofAll(keys).foldLeft(LongMap.empty(), (map, key) -> map.put(edit, key, "v" + key));
  }
}
