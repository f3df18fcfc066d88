package dev.reshuffle.spark;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.core.LogEvent;
import org.apache.logging.log4j.core.LoggerContext;
import org.apache.logging.log4j.core.appender.AbstractAppender;
import org.apache.logging.log4j.core.config.LoggerConfig;
import org.apache.logging.log4j.core.config.Property;

/** Collects what the plugin writes to the driver's log, until it is closed. */
public final class PluginLog extends AbstractAppender implements AutoCloseable {
  private static final String LOGGER = "dev.reshuffle";

  private final LoggerContext context = LoggerContext.getContext(false);
  private final List<String> warnings = new CopyOnWriteArrayList<>();
  private final List<String> notes = new CopyOnWriteArrayList<>();

  public PluginLog() {
    super("plugin", null, null, false, Property.EMPTY_ARRAY);
    start();
    LoggerConfig logger = new LoggerConfig(LOGGER, Level.INFO, false);
    logger.addAppender(this, Level.INFO, null);
    context.getConfiguration().addLogger(LOGGER, logger);
    context.updateLoggers();
  }

  public List<String> warnings() {
    return warnings;
  }

  public List<String> notes() {
    return notes;
  }

  @Override
  public void append(LogEvent event) {
    (event.getLevel().equals(Level.INFO) ? notes : warnings)
        .add(event.getMessage().getFormattedMessage());
  }

  @Override
  public void close() {
    context.getConfiguration().removeLogger(LOGGER);
    context.updateLoggers();
  }
}
