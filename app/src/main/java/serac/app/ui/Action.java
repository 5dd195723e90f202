package serac.app.ui;

import java.util.Optional;
import javafx.scene.control.MenuItem;
import javafx.scene.input.KeyCombination;
import org.kordamp.ikonli.Ikon;

/** Something the user can ask for, from a menu, from Ctrl+K or by its key. */
public record Action(String title, Ikon icon, Optional<KeyCombination> key, Runnable work) {
  public Action(String title, Ikon icon, Runnable work) {
    this(title, icon, Optional.empty(), work);
  }

  /** Such as {@code Shortcut+O}. */
  public Action withKey(String combination) {
    return new Action(title, icon, Optional.of(KeyCombination.valueOf(combination)), work);
  }

  public MenuItem toItem() {
    return Buttons.item(title, icon, work);
  }
}
