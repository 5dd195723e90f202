package serac.core.settings;

import static serac.core.text.Messages.tr;

import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import serac.core.SeracException;

/** Takes user names and passwords out of URLs. */
final class UrlLogins {
  private static final Pattern USER_INFO =
      Pattern.compile("^([A-Za-z][\\w+.:-]+://)([^/:]*):([^/]*)@(.*)");

  private UrlLogins() {}

  /** Returns the place without its login, which is added to the properties unless they have one. */
  static String extract(String place, Map<String, String> properties) {
    boolean jdbc = place.startsWith("jdbc:");
    String rest = jdbc ? withoutSecretParameters(place, properties) : place;
    Matcher login = USER_INFO.matcher(rest);
    if (!login.matches()) {
      return rest;
    }
    if (!jdbc && !place.startsWith("http")) {
      throw new SeracException(
          tr(
              "A %s address cannot hold a login. Give it as properties of the connection.",
              login.group(1)));
    }
    if (!jdbc) {
      properties.putIfAbsent("rest.auth.type", "basic");
    }
    properties.putIfAbsent(
        jdbc ? "jdbc.user" : "rest.auth.basic.username",
        decode(login.group(2).replace("+", "%2B")));
    properties.putIfAbsent(
        jdbc ? "jdbc.password" : "rest.auth.basic.password",
        decode(login.group(3).replace("+", "%2B")));
    return login.group(1) + login.group(4);
  }

  private static String withoutSecretParameters(String url, Map<String, String> properties) {
    String[] parts = url.split("\\?", 2);
    if (parts.length == 1) {
      return url;
    }
    List<String> kept = new ArrayList<>();
    for (String parameter : parts[1].split("&")) {
      String[] pair = parameter.split("=", 2);
      if (pair.length == 2 && Secrets.isSecret(pair[0])) {
        properties.putIfAbsent("jdbc." + pair[0], decode(pair[1]));
      } else {
        kept.add(parameter);
      }
    }
    return kept.isEmpty() ? parts[0] : parts[0] + "?" + String.join("&", kept);
  }

  private static String decode(String text) {
    try {
      return URLDecoder.decode(text, StandardCharsets.UTF_8);
    } catch (IllegalArgumentException e) {
      throw new SeracException(
          "The login in the address has a stray %. Write it as %25, or give the login as properties.");
    }
  }
}
