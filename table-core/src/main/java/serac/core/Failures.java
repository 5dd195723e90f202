package serac.core;

import static serac.core.text.Messages.tr;

import com.fasterxml.jackson.core.JsonProcessingException;
import java.io.EOFException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;

/** The one place where libraries' exceptions become words for people. */
public final class Failures {
  private Failures() {}

  /** The message to show for any failure: the outermost of ours, or else the root cause's. */
  public static String explain(Throwable failure) {
    Throwable cause = failure;
    while (!(cause instanceof SeracException) && cause.getCause() != null) {
      cause = cause.getCause();
    }
    if (cause instanceof NoSuchFileException missing) {
      return tr("%s does not exist", missing.getFile());
    }
    if (cause instanceof AccessDeniedException denied) {
      return tr("permission denied for %s", denied.getFile());
    }
    if (cause instanceof EOFException
        || cause instanceof com.fasterxml.jackson.core.io.JsonEOFException) {
      return tr("the file ends too early, so it is truncated");
    }
    if (cause instanceof CharacterCodingException) {
      return tr("the text is not UTF-8; save it in that encoding");
    }
    if (cause instanceof JsonProcessingException json) {
      return json.getOriginalMessage();
    }
    String message = cause.getMessage();
    return message == null || message.isBlank()
        ? cause.getClass().getSimpleName()
        : Redaction.apply(message);
  }

  /** The stack trace, without secrets, for a log or a bug report. */
  public static String report(Throwable failure) {
    StringWriter trace = new StringWriter();
    failure.printStackTrace(new PrintWriter(trace));
    return Redaction.apply(trace.toString().stripTrailing());
  }
}
