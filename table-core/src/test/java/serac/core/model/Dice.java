package serac.core.model;

import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;

/** Seeded choices. */
final class Dice {
  private final Random random;

  Dice(long seed) {
    random = new Random(new SplittableRandom(seed).nextLong());
  }

  int below(int bound) {
    return random.nextInt(bound);
  }

  boolean oneIn(int cases) {
    return below(cases) == 0;
  }

  <T> T pick(List<T> choices) {
    return choices.get(below(choices.size()));
  }

  String pick(String... choices) {
    return pick(List.of(choices));
  }
}
