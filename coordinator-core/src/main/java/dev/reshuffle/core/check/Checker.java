package dev.reshuffle.core.check;

import dev.reshuffle.core.event.Event;
import dev.reshuffle.core.internal.collect.Edit;
import dev.reshuffle.core.query.StateView;
import io.vavr.collection.List;
import java.util.ArrayList;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Knows what was true after some events, and holds a state against that.
 *
 * <p>It follows the history on its own, and never asks the reducer or the rules what is right. It
 * is immutable, so a search can branch from it. Two checkers are equal if they will find the same
 * faults from here on; positions, causes and costs take no part in that.
 */
public final class Checker {
  /** The checker before any event. */
  public static final Checker EMPTY =
      new Checker(ClusterTruth.EMPTY, OutputTruth.NONE, BlockTruth.NONE);

  final ClusterTruth cluster;
  final OutputTruth outputs;
  final BlockTruth blocks;

  Checker(ClusterTruth cluster, OutputTruth outputs, BlockTruth blocks) {
    this.cluster = cluster;
    this.outputs = outputs;
    this.blocks = blocks;
  }

  /** Takes in an event, and checks the keys that it touches in the state after it. */
  public Checked after(long position, Event event, StateView stateAfter) {
    Scene scene = new Scene(new Edit(), position, stateAfter, new ArrayList<>());
    Checker next = new Inspection(this, scene).apply(event);
    return new Checked(next, List.ofAll(scene.findings()));
  }

  /** Checks every key once, and gives the faults not yet reported, as showing at that position. */
  public List<Finding> sweep(long position, StateView finalState) {
    Scene scene = new Scene(new Edit(), position, finalState, new ArrayList<>());
    new OutputWatch(scene, cluster, outputs).sweep();
    new BlockWatch(scene, cluster, blocks).sweep();
    return List.ofAll(scene.findings());
  }

  Cost cost() {
    return outputs.cost();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Checker that
        && outputs.equals(that.outputs)
        && blocks.equals(that.blocks)
        && cluster.equals(that.cluster);
  }

  @Override
  public int hashCode() {
    return Objects.hash(cluster, outputs, blocks);
  }
}
