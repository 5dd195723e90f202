package serac.journey.window;

import java.nio.file.Path;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import serac.app.ui.FilePicker;

/** File choosers that answer with what the test has lined up. */
record QueuedFiles(Deque<Path> answers) implements FilePicker {
  @Override
  public Optional<Path> folder(String title) {
    return Optional.ofNullable(answers.poll());
  }

  @Override
  public Optional<Path> file(String title, List<String> patterns) {
    return folder(title);
  }

  @Override
  public Optional<Path> newFile(String title, String suggestedName) {
    return folder(title);
  }
}
