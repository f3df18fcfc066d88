package dev.reshuffle.core.bucket;

import io.vavr.control.Option;

/**
 * How a join runs. Rows with equal keys meet in one task, so joining task by task gives the whole
 * join.
 *
 * @param left how the tasks get the left table's rows
 * @param right how they get the right table's
 * @param fallback why there is an exchange, if there is one
 */
public record JoinPlan(ScanPlan left, ScanPlan right, Option<Fallback> fallback) {

  /** The number of tasks. */
  public int tasks() {
    return left.tasks();
  }

  /** The plan of one side. */
  public ScanPlan on(Side side) {
    return side.pick(left, right);
  }
}
