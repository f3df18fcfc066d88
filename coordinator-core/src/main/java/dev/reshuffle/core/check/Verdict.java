package dev.reshuffle.core.check;

import dev.reshuffle.core.event.EvidenceMissing;
import dev.reshuffle.core.rules.Rules;
import io.vavr.collection.List;

/**
 * What the check of a whole history found.
 *
 * @param rules the rules that it was replayed under
 * @param events how many events it has
 * @param findings its faults, in the order in which they showed
 * @param unchecked what its source could not show, so that having no finding proves nothing there
 * @param cost what its losses cost
 */
public record Verdict(
    Rules rules, long events, List<Finding> findings, List<EvidenceMissing> unchecked, Cost cost) {}
