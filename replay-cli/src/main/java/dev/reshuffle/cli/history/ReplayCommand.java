package dev.reshuffle.cli.history;

import dev.reshuffle.cli.console.Console;
import dev.reshuffle.cli.options.Exit;
import dev.reshuffle.cli.options.JsonOption;
import dev.reshuffle.cli.options.Positions;
import dev.reshuffle.cli.options.SourceOptions;
import dev.reshuffle.scenarios.internal.postmortem.Replay;
import dev.reshuffle.store.history.Snapshot;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code reshuffle replay}. */
@Command(
    name = "replay",
    description = "Show the state at the end of a history, or after one event.",
    footer = {
      "",
      "Examples:",
      "  reshuffle replay examples/decommission-race --at 20",
      "  reshuffle replay examples/decommission-race --rules strict --json"
    })
public final class ReplayCommand implements Callable<Integer> {
  private final Console console;

  @Mixin private final SourceOptions sources = new SourceOptions();

  @Option(
      names = "--at",
      paramLabel = "N",
      description = "Stop after the event at position N, from 0.")
  private @Nullable Long position;

  @Mixin private final JsonOption json = new JsonOption();

  /** A command that writes to the console. */
  public ReplayCommand(Console console) {
    this.console = console;
  }

  @Override
  public Integer call() {
    return sources.withHistory(console, this::show);
  }

  private int show(Replay replay) {
    Snapshot snapshot = Positions.stateAt(replay, "--at", position);
    if (json.isOn()) {
      StateJson.print(console, snapshot.state());
    } else {
      new StateText(console).print(snapshot, replay.rules());
    }
    return Exit.OK;
  }
}
