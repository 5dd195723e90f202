package serac.app.ui;

import java.util.ResourceBundle;

/** Interface text in the system's language. The English text is its own key. */
public final class Messages {
  private Messages() {}

  /** The translation of {@code english}, formatted with the arguments if there are any. */
  public static String tr(String english, Object... arguments) {
    ResourceBundle bundle = ResourceBundle.getBundle("serac.messages");
    String text = bundle.containsKey(english) ? bundle.getString(english) : english;
    return arguments.length == 0 ? text : text.formatted(arguments);
  }
}
