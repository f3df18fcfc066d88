package dev.reshuffle.core.check;

/**
 * What a history's losses cost.
 *
 * @param lostToRaces outputs that were lost although a copy survived
 * @param lostOrdinarily outputs that died with their only copy and did not come back
 * @param reruns maps that ran again after either kind of loss
 * @param rerunMillis the task time of those, as far as the history states it
 */
public record Cost(long lostToRaces, long lostOrdinarily, long reruns, long rerunMillis) {
  static final Cost NOTHING = new Cost(0, 0, 0, 0);

  Cost plusRace() {
    return new Cost(lostToRaces + 1, lostOrdinarily, reruns, rerunMillis);
  }

  Cost plusOrdinary(int change) {
    return new Cost(lostToRaces, lostOrdinarily + change, reruns, rerunMillis);
  }

  Cost plusRerun(long millis) {
    long sum = rerunMillis + millis;
    return new Cost(lostToRaces, lostOrdinarily, reruns + 1, sum < 0 ? Long.MAX_VALUE : sum);
  }
}
