package serac.core.settings;

import static serac.core.text.Messages.tr;

import com.github.javakeyring.BackendNotSupportedException;
import com.github.javakeyring.Keyring;
import com.github.javakeyring.PasswordAccessException;
import java.util.Optional;
import serac.core.SeracException;

/** The macOS keychain, Windows' credential manager or the Linux secret service. */
final class SystemKeyring implements Vault {
  private static final String SERVICE = "Serac";

  private interface Action<T> {
    T run(Keyring keyring) throws PasswordAccessException;
  }

  @Override
  public Optional<String> read(String id) {
    return with(
        keyring -> {
          try {
            return Optional.ofNullable(keyring.getPassword(SERVICE, id));
          } catch (PasswordAccessException e) {
            return Optional.empty();
          }
        });
  }

  @Override
  public void write(String id, String secret) {
    with(
        keyring -> {
          keyring.setPassword(SERVICE, id, secret);
          return id;
        });
  }

  @Override
  public void delete(String id) {
    with(
        keyring -> {
          keyring.deletePassword(SERVICE, id);
          return id;
        });
  }

  private static <T> T with(Action<T> action) {
    try (Keyring keyring = Keyring.create()) {
      return action.run(keyring);
    } catch (BackendNotSupportedException | LinkageError e) {
      throw new SeracException(tr("This computer has no system keyring that Serac can use."), e);
    } catch (Exception e) {
      throw SeracException.wrap(tr("The system keyring refused"), e);
    }
  }
}
