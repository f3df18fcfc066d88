package dev.reshuffle.core.internal.collect;

import static org.assertj.core.api.Assertions.assertThat;

import io.vavr.collection.List;
import java.util.HashMap;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class NameMapTest {

  /** "Aa" and "BB" have one hash, and so have all names of equal length that are made of them. */
  @Provide
  Arbitrary<java.util.List<String>> names() {
    return Arbitraries.of("Aa", "BB", "7")
        .list()
        .ofMaxSize(4)
        .map(parts -> String.join("", parts))
        .list()
        .ofMaxSize(120);
  }

  @Property(tries = 200, seed = "1")
  void behavesLikeAMapAndKeepsItsOldVersions(@ForAll("names") java.util.List<String> names) {
    Map<String, Integer> model = new HashMap<>();
    NameMap<Integer> map = NameMap.empty();
    for (int value = 0; value < names.size(); value++) {
      String name = names.get(value);
      NameMap<Integer> before = map;
      map = map.put(name, value);
      assertThat(before.get(name)).isEqualTo(model.put(name, value));
    }
    NameMap<Integer> inAnotherOrder =
        List.ofAll(model.keySet())
            .foldLeft(NameMap.empty(), (rest, name) -> rest.put(name, model.get(name)));

    assertThat(map.size()).isEqualTo(model.size());
    assertThat(map.values().toList()).containsExactlyInAnyOrderElementsOf(model.values());
    assertThat(map).isEqualTo(inAnotherOrder).hasSameHashCodeAs(inAnotherOrder);
  }
}
