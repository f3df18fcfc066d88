package dev.reshuffle.core.internal.collect;

import io.vavr.collection.HashMap;
import io.vavr.collection.List;
import io.vavr.collection.Map;
import io.vavr.control.Option;
import java.util.ArrayList;

/**
 * What each executor may hold, so that its removal need not scan everything.
 *
 * <p>Items come in groups, such as the outputs of one shuffle. An item stays until its group or its
 * executor is forgotten, so it is a hint, which the reader checks against the real table. That
 * makes adding one cheap. Hints are derived data and belong in no comparison of states.
 */
public final class Holdings {
  /** No executor holds anything. */
  public static final Holdings NONE =
      new Holdings(HashMap.empty(), LongMap.empty(), LongMap.empty());

  private final Map<String, Integer> numbers;
  private final LongMap<LongMap<LongStack>> groupsByHolder;
  private final LongMap<LongStack> holdersByGroup;

  /** What one executor may hold of one group. */
  public static final class Group {
    private final int id;
    private final LongStack items;

    private Group(int id, LongStack items) {
      this.id = id;
      this.items = items;
    }

    /** Which group this is. */
    public int id() {
      return id;
    }

    /** The distinct items, ascending. */
    public long[] items() {
      return items.sorted();
    }
  }

  private Holdings(
      Map<String, Integer> numbers,
      LongMap<LongMap<LongStack>> groupsByHolder,
      LongMap<LongStack> holdersByGroup) {
    this.numbers = numbers;
    this.groupsByHolder = groupsByHolder;
    this.holdersByGroup = holdersByGroup;
  }

  /** These holdings with one more item. */
  public Holdings add(Edit edit, String executor, int group, long item) {
    Option<Integer> known = numbers.get(executor);
    int holder = known.isDefined() ? known.get() : numbers.size();
    LongMap<LongStack> groups = groupsByHolder.getOrElse(holder, LongMap.empty());
    LongStack items = groups.getOrElse(group, LongStack.EMPTY);
    return new Holdings(
        known.isDefined() ? numbers : numbers.put(executor, holder),
        groupsByHolder.put(edit, holder, groups.put(edit, group, items.push(item))),
        items == LongStack.EMPTY
            ? holdersByGroup.put(edit, group, holdersOf(group).push(holder))
            : holdersByGroup);
  }

  /** What an executor may hold, by ascending group. Later updates do not show in it. */
  public List<Group> of(String executor) {
    ArrayList<Group> groups = new ArrayList<>();
    for (int holder : numbers.get(executor)) {
      groupsByHolder
          .getOrElse(holder, LongMap.empty())
          .forEach((group, items) -> groups.add(new Group((int) group, items)));
    }
    return List.ofAll(groups);
  }

  /** These holdings without what one executor held. */
  public Holdings withoutExecutor(Edit edit, String executor) {
    return numbers
        .get(executor)
        .map(holder -> new Holdings(numbers, groupsByHolder.remove(edit, holder), holdersByGroup))
        .getOrElse(this);
  }

  /** These holdings without one group, at a cost that follows that group alone. */
  public Holdings withoutGroup(Edit edit, int group) {
    LongMap<LongMap<LongStack>> kept = groupsByHolder;
    for (long holder : holdersOf(group).sorted()) {
      LongMap<LongStack> groups = kept.getOrElse(holder, LongMap.empty()).remove(edit, group);
      kept = groups.isEmpty() ? kept.remove(edit, holder) : kept.put(edit, holder, groups);
    }
    return new Holdings(numbers, kept, holdersByGroup.remove(edit, group));
  }

  private LongStack holdersOf(int group) {
    return holdersByGroup.getOrElse(group, LongStack.EMPTY);
  }
}
