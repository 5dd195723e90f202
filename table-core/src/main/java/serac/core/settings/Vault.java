package serac.core.settings;

import java.util.Optional;
import serac.core.SeracException;

/**
 * Where secrets are kept between runs. Each method throws {@link SeracException} when it cannot be
 * reached.
 */
public interface Vault {
  Optional<String> read(String id);

  void write(String id, String secret);

  void delete(String id);
}
