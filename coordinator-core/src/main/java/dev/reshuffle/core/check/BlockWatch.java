package dev.reshuffle.core.check;

import dev.reshuffle.core.check.BlockFacts.Report;
import dev.reshuffle.core.check.BlockTruth.Rdd;
import dev.reshuffle.core.event.RddRegistered;
import dev.reshuffle.core.event.RddRemoved;
import dev.reshuffle.core.event.RddSealed;
import dev.reshuffle.core.event.ReplicaDropped;
import dev.reshuffle.core.event.ReplicaReported;
import dev.reshuffle.core.internal.collect.Edit;
import dev.reshuffle.core.internal.collect.LongMap;
import io.vavr.collection.List;

/** Takes one event into the truth about cached blocks, and judges each block that it touches. */
final class BlockWatch {
  private final Scene scene;
  private final Edit edit;
  private final ClusterTruth cluster;
  private BlockTruth truth;

  BlockWatch(Scene scene, ClusterTruth cluster, BlockTruth truth) {
    this.scene = scene;
    this.edit = scene.edit();
    this.cluster = cluster;
    this.truth = truth;
  }

  BlockTruth begin(RddRegistered event) {
    Rdd rdd = truth.rdd(event.rdd());
    return truth.with(edit, event.rdd(), new Rdd(rdd.blocks(), rdd.seal(), null));
  }

  BlockTruth report(ReplicaReported event) {
    Subject.Block block = new Subject.Block(event.rdd(), event.partition());
    BlockFacts facts = truth.rdd(event.rdd()).block(event.partition());
    if (!facts.reports().containsKey(event.executor())) {
      truth =
          truth.with(truth.holdings().add(edit, event.executor(), event.rdd(), event.partition()));
    }
    Report report = new Report(event.executor(), event.checksum(), scene.here());
    truth = truth.with(edit, block, facts.with(report));
    judge(event.rdd(), event.partition());
    return truth;
  }

  BlockTruth drop(ReplicaDropped event) {
    judge(event.rdd(), event.partition());
    return truth;
  }

  BlockTruth seal(RddSealed event) {
    Rdd rdd = truth.rdd(event.rdd());
    if (rdd.seal() == null && rdd.removal() == null) {
      truth = truth.with(edit, event.rdd(), new Rdd(rdd.blocks(), scene.here(), null));
    }
    for (int partition : event.checksums().keysIterator()) {
      // Known from now on, so that a seal that outlives the RDD is found.
      Subject.Block block = new Subject.Block(event.rdd(), partition);
      truth = truth.with(edit, block, truth.rdd(event.rdd()).block(partition));
    }
    judge(event.rdd(), truth.rdd(event.rdd()).blocks().keys());
    return truth;
  }

  BlockTruth remove(RddRemoved event) {
    long[] partitions = truth.rdd(event.rdd()).blocks().keys();
    truth =
        truth
            .with(edit, event.rdd(), new Rdd(LongMap.empty(), null, scene.here()))
            .with(truth.holdings().withoutGroup(edit, event.rdd()));
    judge(event.rdd(), partitions);
    return truth;
  }

  BlockTruth revisit(String executor) {
    truth.holdings().of(executor).forEach(group -> judge(group.id(), group.items()));
    return truth;
  }

  void sweep() {
    for (long rdd : truth.rdds().keys()) {
      judge((int) rdd, truth.rdd((int) rdd).blocks().keys());
    }
  }

  private void judge(int rdd, long[] partitions) {
    for (long partition : partitions) {
      judge(rdd, (int) partition);
    }
  }

  private void judge(int id, int partition) {
    Subject.Block block = new Subject.Block(id, partition);
    Rdd rdd = truth.rdd(id);
    BlockFacts before = rdd.block(partition);
    BlockFacts facts = before;
    List<String> listed = scene.state().replicas(id, partition).toList().sorted();
    for (String executor : listed) {
      Report report = facts.reportOf(executor);
      Trail death = cluster.get(executor).blocksDeath();
      if (death != null) {
        facts =
            once(
                FindingKind.DEAD_LOCATION,
                block,
                facts,
                report.trail().and(death),
                List.of(executor));
      }
      if (rdd.seal() != null) {
        facts = compareContent(block, facts, report, rdd.seal());
      }
    }
    if (rdd.removal() != null && scene.state().holdsBlock(id, partition)) {
      facts = once(FindingKind.LEAK, block, facts, rdd.removal(), listed);
    }
    if (!facts.equals(before)) {
      truth = truth.with(edit, block, facts);
    }
  }

  private BlockFacts compareContent(
      Subject.Block block, BlockFacts facts, Report listed, Trail seal) {
    Report first = facts.firstListed();
    if (first == null) {
      return facts.firstListing(listed);
    }
    if (first.checksum().equals(listed.checksum())) {
      return facts;
    }
    Trail causes = seal.and(first.trail()).and(listed.trail());
    return once(
        FindingKind.VERSION_SWITCH,
        block,
        facts,
        causes,
        List.of(first.executor(), listed.executor()));
  }

  private BlockFacts once(
      FindingKind kind,
      Subject.Block block,
      BlockFacts facts,
      Trail causes,
      List<String> executors) {
    if (!facts.reported().contains(kind)) {
      scene.report(kind, block, causes, executors);
    }
    return facts.reporting(kind);
  }
}
