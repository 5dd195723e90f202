package serac.journey.window;

import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import serac.core.SeracException;
import serac.core.settings.Vault;

/** Stands in for the system keyring, which no test may touch. */
public final class MemoryKeyring implements Vault {
  private final Map<String, String> entries = new ConcurrentHashMap<>();
  private volatile boolean missing;

  /** From now on, as on a computer without a keyring. */
  public void remove() {
    missing = true;
  }

  public Collection<String> secrets() {
    return entries.values();
  }

  @Override
  public Optional<String> read(String id) {
    return Optional.ofNullable(entries.get(id));
  }

  @Override
  public void write(String id, String secret) {
    if (missing) {
      throw new SeracException("There is no keyring.");
    }
    entries.put(id, secret);
  }

  @Override
  public void delete(String id) {
    entries.remove(id);
  }
}
