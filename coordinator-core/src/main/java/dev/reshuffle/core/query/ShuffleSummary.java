package dev.reshuffle.core.query;

import io.vavr.control.Option;

/**
 * A registered shuffle, as it was declared.
 *
 * @param shuffle its id
 * @param maps how many map tasks write it
 * @param reducers how many partitions each of them writes
 * @param stage the stage that first wrote it
 * @param guessed true if the logs did not state the id
 */
public record ShuffleSummary(
    int shuffle, int maps, Option<Integer> reducers, Option<Integer> stage, boolean guessed) {}
