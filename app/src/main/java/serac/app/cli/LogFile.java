package serac.app.cli;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.Configurator;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.ThrowableProxyUtil;
import ch.qos.logback.core.AppenderBase;
import ch.qos.logback.core.spi.ContextAwareBase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.LocalDate;
import java.time.ZoneOffset;
import serac.core.Redaction;
import serac.core.settings.Home;

/**
 * Sends warnings to a file for each day, without secrets. Logback finds it as a service, which
 * starts faster than reading XML, and no file is made until there is something to say.
 */
public final class LogFile extends ContextAwareBase implements Configurator {
  @Override
  public ExecutionStatus configure(LoggerContext context) {
    AppenderBase<ILoggingEvent> file =
        new AppenderBase<>() {
          @Override
          protected void append(ILoggingEvent event) {
            write(event);
          }
        };
    file.setContext(context);
    file.start();
    Logger root = context.getLogger(Logger.ROOT_LOGGER_NAME);
    root.setLevel(Level.WARN);
    root.addAppender(file);
    return ExecutionStatus.DO_NOT_INVOKE_NEXT_IF_ANY;
  }

  private void write(ILoggingEvent event) {
    String line =
        "%s %s %s %s%n%s"
            .formatted(
                event.getInstant(),
                event.getLevel(),
                event.getLoggerName(),
                event.getFormattedMessage(),
                ThrowableProxyUtil.asString(event.getThrowableProxy()));
    try {
      Path folder = Files.createDirectories(Home.fromEnvironment().logs());
      Files.writeString(
          folder.resolve(
              "serac-%s.log".formatted(LocalDate.ofInstant(event.getInstant(), ZoneOffset.UTC))),
          Redaction.apply(line),
          StandardOpenOption.CREATE,
          StandardOpenOption.APPEND);
    } catch (IOException e) {
      addError("Cannot write the log", e);
    }
  }
}
