package dev.reshuffle.core.internal.collect;

/**
 * The items that {@link Holdings} has filed, by executor and group.
 *
 * @param numbers a number for each executor that has held anything
 */
record HolderIndex(
    NameMap<Integer> numbers,
    LongMap<LongMap<LongStack>> groupsByHolder,
    LongMap<LongStack> holdersByGroup) {
  static final HolderIndex EMPTY =
      new HolderIndex(NameMap.empty(), LongMap.empty(), LongMap.empty());

  /** The items of one executor, by group. */
  LongMap<LongStack> of(String executor) {
    Integer holder = numbers.get(executor);
    return holder == null ? LongMap.empty() : groupsByHolder.getOrElse(holder, LongMap.empty());
  }

  HolderIndex add(Edit edit, String executor, int group, long[] items) {
    Integer holder = numbers.get(executor);
    if (holder == null) {
      return new HolderIndex(numbers.put(executor, numbers.size()), groupsByHolder, holdersByGroup)
          .add(edit, executor, group, items);
    }
    LongMap<LongStack> groups = groupsByHolder.getOrElse(holder, LongMap.empty());
    LongStack earlier = groups.getOrElse(group, LongStack.EMPTY);
    return with(
        groupsByHolder.put(edit, holder, groups.put(edit, group, earlier.push(items))),
        earlier == LongStack.EMPTY
            ? holdersByGroup.put(edit, group, holdersOf(group).push(holder))
            : holdersByGroup);
  }

  HolderIndex withoutExecutor(Edit edit, String executor) {
    Integer holder = numbers.get(executor);
    return holder == null ? this : with(groupsByHolder.remove(edit, holder), holdersByGroup);
  }

  HolderIndex withoutGroup(Edit edit, int group) {
    LongMap<LongMap<LongStack>> kept = groupsByHolder;
    for (long holder : holdersOf(group).sorted()) {
      LongMap<LongStack> groups = kept.getOrElse(holder, LongMap.empty()).remove(edit, group);
      kept = groups.isEmpty() ? kept.remove(edit, holder) : kept.put(edit, holder, groups);
    }
    return with(kept, holdersByGroup.remove(edit, group));
  }

  private HolderIndex with(LongMap<LongMap<LongStack>> byHolder, LongMap<LongStack> byGroup) {
    return new HolderIndex(numbers, byHolder, byGroup);
  }

  private LongStack holdersOf(int group) {
    return holdersByGroup.getOrElse(group, LongStack.EMPTY);
  }
}
