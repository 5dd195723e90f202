package serac.journey.window;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import javafx.scene.image.Image;
import javafx.scene.text.Font;
import javafx.scene.text.FontWeight;
import javafx.scene.text.Text;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

@EnabledOnOs(OS.LINUX)
class ChineseFontTest extends Journey {
  @Test
  void chineseCharactersAreNotAllTheSameBox() {
    assumeTrue(
        Files.exists(Path.of("/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc")),
        "fonts-noto-cjk is not installed");
    for (Font font :
        List.of(
            Font.font("Inter", 13),
            Font.font("Inter", FontWeight.BOLD, 13),
            Font.font("JetBrains Mono", 13))) {
      assertThat(Toolkit.call(() -> pixels("杭", font)))
          .as(font.getName())
          .isNotEqualTo(Toolkit.call(() -> pixels("州", font)));
    }
  }

  private static int[] pixels(String character, Font font) {
    Text text = new Text(character);
    text.setFont(font);
    Image image = text.snapshot(null, null);
    int width = (int) image.getWidth();
    return IntStream.range(0, width * (int) image.getHeight())
        .map(i -> image.getPixelReader().getArgb(i % width, i / width))
        .toArray();
  }
}
