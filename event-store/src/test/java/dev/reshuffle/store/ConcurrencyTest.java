package dev.reshuffle.store;

import static dev.reshuffle.store.Coordinators.open;
import static dev.reshuffle.store.Coordinators.succeed;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reshuffle.core.Fold;
import dev.reshuffle.core.State;
import dev.reshuffle.core.event.Event;
import dev.reshuffle.core.event.EvidenceMissing;
import dev.reshuffle.core.event.HistoryStarted;
import dev.reshuffle.core.event.RddRemoved;
import dev.reshuffle.core.rules.Rules;
import dev.reshuffle.store.history.Snapshot;
import dev.reshuffle.store.internal.journal.Tuning;
import dev.reshuffle.store.internal.queue.Disk;
import dev.reshuffle.store.log.StoredLog;
import dev.reshuffle.store.log.Verification;
import dev.reshuffle.store.testing.Histories;
import io.vavr.collection.List;
import io.vavr.control.Either;
import io.vavr.control.Try;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Timeout(120)
class ConcurrencyTest {
  private static final int THREADS = 8;

  private final ExecutorService pool = Executors.newCachedThreadPool();

  @TempDir Path log;

  @AfterEach
  void stopThreads() {
    pool.shutdownNow();
  }

  @ParameterizedTest
  @EnumSource
  void replayingTheLogGivesWhatEightSubmittersAndTheirReadersSaw(Durability durability)
      throws Exception {
    List<Event> events = Histories.busy(THREADS * 400);
    Map<Long, Receipt> receipts = new ConcurrentHashMap<>();
    Map<Long, State> seen = new ConcurrentHashMap<>();
    ArrayList<Receipt> heard = new ArrayList<>();
    try (Coordinator coordinator =
        open(log, Coordinators.small(20_000, 300).withDurability(durability))) {
      coordinator.subscribe(heard::add);
      AtomicBoolean done = new AtomicBoolean();
      List<Future<?>> readers = inParallel(2, unused -> read(coordinator, done, seen));
      await(
          inParallel(
              THREADS,
              thread ->
                  events
                      .slice(thread * 400, thread * 400 + 400)
                      .grouped(1 + thread % 3)
                      .flatMap(batch -> succeed(coordinator.submitAll(batch)))
                      .forEach(receipt -> receipts.put(receipt.position(), receipt))));
      done.set(true);
      await(readers);
      seen.put(coordinator.snapshot().events(), coordinator.snapshot().state());
    }

    Fold fold = new Fold(Rules.STRICT, State.EMPTY);
    long position = 1;
    for (Event event : Histories.submitted(log)) {
      Receipt replayed = new Receipt(position, event, fold.apply(event));
      assertThat(receipts.get(position)).isEqualTo(replayed);
      assertThat(heard.get((int) position - 1)).isEqualTo(replayed);
      if (seen.containsKey(++position)) {
        assertThat(seen.get(position)).isEqualTo(fold.state());
      }
    }
    assertThat(position).isEqualTo(events.size() + 1);
    assertThat(StoredLog.verify(log)).isInstanceOf(Verification.Whole.class);
  }

  private void read(Coordinator coordinator, AtomicBoolean done, Map<Long, State> seen) {
    while (!done.get()) {
      Snapshot snapshot = coordinator.snapshot();
      seen.put(snapshot.events(), snapshot.state());
      assertThat(StoredLog.open(log).state(Rules.STRICT).events())
          .isGreaterThanOrEqualTo(snapshot.events());
    }
  }

  @Test
  void submittersThatComeDuringAForceShareTheNextAndNobodySeesThemBefore() throws Exception {
    AtomicBoolean watching = new AtomicBoolean();
    AtomicInteger forces = new AtomicInteger();
    CompletableFuture<Void> release = new CompletableFuture<>();
    Disk slow =
        new Disk() {
          @Override
          public void apply(Change change) throws IOException {
            change.make();
          }

          @Override
          public void force(Path path) {
            if (watching.get()) {
              forces.incrementAndGet();
              release.join();
            }
          }
        };
    Options options = Options.DEFAULT.withDurability(Durability.DISK);
    try (Coordinator coordinator = open(log, options.withTuning(new Tuning(1 << 20, 1000, slow)))) {
      watching.set(true);
      List<Future<?>> submits = inParallel(16, i -> succeed(coordinator.submit(new RddRemoved(i))));
      while (Histories.submitted(log).size() < 16) {
        Thread.sleep(5);
      }
      long visible = coordinator.snapshot().events();
      boolean anyReturned = submits.exists(Future::isDone);
      release.complete(null);
      await(submits);

      assertThat(visible).isEqualTo(1);
      assertThat(anyReturned).isFalse();
      assertThat(forces.get()).isBetween(1, 3);
    }
  }

  @ParameterizedTest
  @EnumSource
  void interruptsBreakNothing(Durability durability) throws Exception {
    List<Event> events = List.fill(300, new EvidenceMissing("long", "x".repeat(30_000)));
    Options options = Coordinators.small(4 << 20, 50).withDurability(durability);
    CompletableFuture<Boolean> stillInterrupted = new CompletableFuture<>();
    Thread submitter =
        new Thread(
            () -> {
              Thread.currentThread().interrupt();
              Try.run(() -> Coordinators.write(log, options, events, 1))
                  .onFailure(stillInterrupted::completeExceptionally);
              stillInterrupted.complete(Thread.interrupted());
            });
    submitter.start();
    while (!stillInterrupted.isDone()) {
      submitter.interrupt();
      TimeUnit.MICROSECONDS.sleep(50);
    }

    assertThat(stillInterrupted.get()).isTrue();
    assertThat(Histories.submitted(log).equals(events)).isTrue();
  }

  @ParameterizedTest
  @EnumSource
  void closingAmidSubmitsKeepsExactlyWhatWasAcknowledged(Durability durability) throws Exception {
    Coordinator coordinator = open(log, Options.DEFAULT.withDurability(durability));
    AtomicInteger acknowledged = new AtomicInteger();
    List<Future<?>> submitters =
        inParallel(
            4,
            thread -> {
              Either<Failure, Receipt> result = coordinator.submit(new RddRemoved(thread));
              for (; result.isRight(); result = coordinator.submit(new RddRemoved(thread))) {
                acknowledged.incrementAndGet();
              }
              assertThat(result.getLeft()).isInstanceOf(Failure.Closed.class);
            });
    while (acknowledged.get() < 100) {
      Thread.sleep(1);
    }
    coordinator.close();
    await(submitters);

    assertThat(Histories.submitted(log).size()).isEqualTo(acknowledged.get());
  }

  @Test
  void aFollowerHearsEachEventOnceAcrossSegmentsAndWriters() throws Exception {
    open(log).close();
    BlockingQueue<Event> followed = new LinkedBlockingQueue<>();
    CountDownLatch caughtUp = new CountDownLatch(1);
    Future<?> follower =
        pool.submit(
            () -> {
              StoredLog.open(log)
                  .follow((entry, position) -> followed.add(entry.event()), caughtUp::countDown);
              return null;
            });
    caughtUp.await();
    assertThat(followed.take()).isInstanceOf(HistoryStarted.class);

    for (List<Event> part : Histories.busy(900).grouped(300)) {
      try (Coordinator coordinator = open(log, Coordinators.small(4000, 100))) {
        part.forEach(event -> succeed(coordinator.submit(event)));
        for (Event event : part) {
          assertThat(followed.take()).isEqualTo(event);
        }
      }
    }
    assertThat(follower.isDone()).isFalse();
    assertThat(followed).isEmpty();
  }

  private List<Future<?>> inParallel(int threads, Consumer<Integer> work) {
    return List.range(0, threads).map(thread -> pool.submit(() -> work.accept(thread)));
  }

  private static void await(List<Future<?>> tasks) throws Exception {
    for (Future<?> task : tasks) {
      task.get();
    }
  }
}
