package serac.journey.window;

import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import javafx.application.Platform;
import org.testfx.api.FxToolkit;
import org.testfx.util.WaitForAsyncUtils;

/** JavaFX for tests: without a display unless {@code -Dtestfx.headless=false} is given. */
public final class Toolkit {
  private static final int FRAMES_PER_SECOND = 8;

  private Toolkit() {}

  public static void start() {
    if (!"false".equals(System.getProperty("testfx.headless"))) {
      Map.of(
              "testfx.headless",
              "true",
              "glass.platform",
              "Monocle",
              "monocle.platform",
              "Headless",
              "headless.geometry",
              "1600x1000-32")
          .forEach(System::setProperty);
    }
    System.setProperty("testfx.robot", "glass");
    System.setProperty("prism.order", "sw");
    // Painting in software is most of a journey's cost, and few frames are needed.
    System.setProperty("javafx.animation.pulse", String.valueOf(FRAMES_PER_SECOND));
    WaitForAsyncUtils.autoCheckException = false;
    try {
      FxToolkit.registerPrimaryStage();
    } catch (TimeoutException e) {
      throw new AssertionError("JavaFX did not start", e);
    }
    run(() -> Platform.setImplicitExit(false));
  }

  /** Leaves time for that many frames to be painted. */
  public static void awaitFrames(int frames) {
    WaitForAsyncUtils.sleep(frames * 1000L / FRAMES_PER_SECOND, TimeUnit.MILLISECONDS);
  }

  public static <T> T call(Supplier<T> work) {
    try {
      return CompletableFuture.supplyAsync(work, Platform::runLater).join();
    } catch (CompletionException e) {
      throw new AssertionError(e.getCause().getMessage(), e.getCause());
    }
  }

  public static void run(Runnable work) {
    call(
        () -> {
          work.run();
          return work;
        });
  }
}
